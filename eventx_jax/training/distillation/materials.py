"""What a student learns from besides the run's data, with digests by which a resumed run notices a change."""

from pathlib import Path
from typing import NamedTuple

from eventx_jax.bundle import Bundle
from eventx_jax.config import DistillSettings
from eventx_jax.corpora.splits import Splits, unseen_in
from eventx_jax.document import Document
from eventx_jax.formats import read
from eventx_jax.training.distillation.teacher import digest_texts, digest_weights
from eventx_jax.training.distillation.texts import choose_texts
from eventx_jax.training.run_folder import digest_documents


class Materials(NamedTuple):
    """The teacher itself is not here, so that its memory is free while the student trains."""

    texts: list[str]
    extra_gold: list[Document]
    digests: dict[str, str]  # by the name of the setting


def gather_materials(settings: DistillSettings, splits: Splits) -> Materials:
    teacher = _digest_teacher(Path(settings.teacher).expanduser())
    extra = list(read(Path(settings.extra_path).expanduser())) if settings.extra_path else []
    extra_gold = unseen_in(extra, splits.dev + splits.test)
    texts = choose_texts(settings, splits)
    digests = {"teacher": teacher, "text": digest_texts(texts), "extra_path": digest_documents(extra_gold)}
    return Materials(texts, extra_gold, digests)


def _digest_teacher(folder: Path) -> str:
    teacher = Bundle.load(folder)
    schema = teacher.metadata.schema
    # Not all of the metadata: a release that adds a setting would make every teacher look changed.
    return digest_weights(teacher, along_with=[schema.types, schema.roles, schema.relations])
