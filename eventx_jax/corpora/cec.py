"""Where CEC and CEEC come from, and their split. Both are by the Data Semantic Laboratory, Shanghai University."""

import hashlib
from collections.abc import Sequence

from eventx_jax.corpora.download import Archive, Source
from eventx_jax.document import Document

_HOST = "https://codeload.github.com/shijiebei2009"
SOURCE = Source(
    name="cec",
    archives=(
        Archive(f"{_HOST}/CEC-Corpus/tar.gz/3779039d69e1cb0343ebe4364769136aeb13548a", "CEC"),
        Archive(f"{_HOST}/CEEC-Corpus/tar.gz/617f95e732579735960c288982251c3e70de9506", "CEEC"),
    ),
    suffix=".xml",
    checksum="3fef122e56a4896641833186e8cae3d884e25168d6cef4e646ee8b85f4349b58",
)
REPORTS = 432
HELD_OUT = 43  # in each of dev and test, as in the paper
# Four pairs of near copies. They all train, so that no test report has a twin there.
NEAR_COPIES = {
    "贵阳境内多条河流污染严重危及贵阳母亲河",
    "贵阳境内多条河流污染严重 危及贵阳母亲河",
    "目击者描述印尼爆炸案惨景到处是炸断的肢体",
    "巴厘岛连环爆炸造成202人丧生",
    "辽宁省海城市发生4.3级地震",
    "辽宁省海城市发生4.3级地震尚无人员伤亡的报告",
    "昆明震感强烈许多市民冒雨走上街头",
    "四川发生6.1级地震波及云南多个地区",
}


def split(documents: Sequence[Document]) -> tuple[list[Document], list[Document], list[Document]]:
    """Train, dev and test, by the SHA-256 of each report's id."""
    # The near copies sort last.
    ordered = sorted(
        documents, key=lambda each: (each.id in NEAR_COPIES, hashlib.sha256(str(each.id).encode()).digest())
    )
    return ordered[2 * HELD_OUT :], ordered[HELD_OUT : 2 * HELD_OUT], ordered[:HELD_OUT]
