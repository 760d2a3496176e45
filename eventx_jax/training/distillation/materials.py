"""What a student learns from besides the run's data, with digests by which a resumed run notices a change."""

from pathlib import Path
from typing import NamedTuple

from eventx_jax.config import RunSettings
from eventx_jax.corpora.packaged import data_path
from eventx_jax.corpora.splits import Splits, attribute_names, unseen_in
from eventx_jax.document import Document
from eventx_jax.formats import read
from eventx_jax.training.distillation.teacher import digest_texts, digest_weights, load_teacher
from eventx_jax.training.distillation.texts import choose_texts
from eventx_jax.training.run_folder import digest_documents


class Materials(NamedTuple):
    """The teacher itself is not here, so that its memory is free while the student trains."""

    texts: list[str]
    extra_gold: list[Document]
    digests: dict[str, str]  # by the name of the setting


def gather_materials(settings: RunSettings, splits: Splits) -> Materials:
    distill = settings.distill
    teacher = _digest_teacher(Path(distill.teacher).expanduser())
    extra = read(data_path(distill.extra_path)) if distill.extra_path else []
    learnt = [splits.coverage.restrict(document, attribute_names(settings.data)) for document in extra]
    extra_gold, texts = unseen_in(learnt, splits.held_out()), choose_texts(distill, splits)
    digests = {"teacher": teacher, "text": digest_texts(texts), "extra_path": digest_documents(extra_gold)}
    return Materials(texts, extra_gold, digests)


def _digest_teacher(folder: Path) -> str:
    teacher = load_teacher(folder)
    schema = teacher.metadata.schema
    # Not all of the metadata: a release that adds a setting would make every teacher look changed.
    return digest_weights(teacher, along_with=[schema.types, schema.roles, schema.relations])
