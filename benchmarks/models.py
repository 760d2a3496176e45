"""The models that are timed, and how much work each is given."""

from pathlib import Path
from typing import NamedTuple

from eventx_jax.models.folder import SHIPPED
from eventx_jax.text.language import Language


class Model(NamedTuple):
    preset: str  # what `train.py` is timed with
    largest: int  # the most characters that it extracts from
    peer: str = ""  # the preset whose model runs in PyTorch beside it
    sample: int = 200_000  # characters in one of its turns against the peer, and the most that it trains on
    english: bool = False
    neural: bool = True

    def folder(self, runs: Path) -> Path:
        return SHIPPED[self.language] if self.preset == "custom" else runs / self.preset / "model"

    @property
    def language(self) -> Language:
        return "english" if self.english else "chinese"


MODELS = {
    "shipped": Model("custom", 10_000_000, peer="cec_bert"),
    "shipped_english": Model("custom", 10_000_000, peer="timebank_bert", sample=1_000_000, english=True),
    "cec": Model("cec", 10_000_000, peer="cec"),
    "hnn": Model("hnn", 200_000),
    "dmcnn": Model("dmcnn", 200_000),
    "jrnn": Model("jrnn", 200_000),
    "cec_bert": Model("cec_bert", 200_000, peer="cec_bert", sample=20_000),
    "timebank_bert": Model("timebank_bert", 200_000, peer="timebank_bert", sample=60_000, english=True),
    "timebank_nouns": Model("timebank_nouns", 200_000, english=True, neural=False),
}
