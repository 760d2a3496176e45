"""What a student learns from besides the run's data, with digests by which a resumed run notices a change."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from eventx_jax.config import RunSettings
from eventx_jax.corpora.packaged import data_path
from eventx_jax.corpora.splits import Splits, attribute_names, unseen_in
from eventx_jax.document import Document
from eventx_jax.formats import read
from eventx_jax.training.distillation.teacher import digest_texts, digest_weights, load_teacher
from eventx_jax.training.distillation.texts import choose_texts
from eventx_jax.training.run_folder import digest_documents

# When a model teaches itself, its own errors must not drown the labels.
MOST_UNLABELLED = 20  # characters for each labelled one
GOLD_SHARE = 0.3  # of an epoch's unlabelled characters


class Materials(NamedTuple):
    """The teacher itself is not here, so that its memory is free while the student trains."""

    teacher: Path
    texts: list[str]
    extra_gold: list[Document]
    gold_repeats: int
    digests: dict[str, str]  # by the name of the setting
    is_own: bool = False  # the teacher is the run's first round, and the student goes on from it


def gather_materials(settings: RunSettings, splits: Splits) -> Materials:
    teacher = Path(settings.distill.teacher).expanduser()
    return _gathered(settings, splits, teacher, _digest_teacher(teacher), choose_texts(settings.distill, splits))


def gather_own_materials(settings: RunSettings, splits: Splits, first_round: Callable[[], Path]) -> Materials:
    """For a model that teaches itself. The texts are read first, so that bad ones cost no training."""
    labelled = sum(len(each.text) for each in splits.all_train())
    budget = min(settings.distill.characters, MOST_UNLABELLED * labelled)
    texts = choose_texts(replace(settings.distill, characters=budget), splits)
    teacher = first_round()
    materials = _gathered(settings, splits, teacher, _digest_teacher(teacher), texts)
    repeats = round(GOLD_SHARE * sum(map(len, texts)) / labelled)
    return materials._replace(gold_repeats=max(repeats, materials.gold_repeats), is_own=True)


def _gathered(settings: RunSettings, splits: Splits, teacher: Path, teacher_digest: str, texts: list[str]) -> Materials:
    distill = settings.distill
    extra = read(data_path(distill.extra_path)) if distill.extra_path else []
    learnt = [splits.coverage.restrict(document, attribute_names(settings.data)) for document in extra]
    extra_gold = unseen_in(learnt, splits.held_out())
    digests = {"teacher": teacher_digest, "text": digest_texts(texts), "extra_path": digest_documents(extra_gold)}
    return Materials(teacher, texts, extra_gold, distill.gold_repeats, digests)


def _digest_teacher(folder: Path) -> str:
    teacher = load_teacher(folder)
    schema = teacher.metadata.schema
    # Not all of the metadata: a release that adds a setting would make every teacher look changed.
    return digest_weights(teacher, along_with=[schema.types, schema.roles, schema.relations])
