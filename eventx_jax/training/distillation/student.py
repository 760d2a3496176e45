"""A new compact model, and the mix of lessons and gold that it learns from."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import jax.numpy as jnp
import numpy as np
from msgspec.structs import replace

from eventx_jax.bundle import FORMAT_VERSION, Metadata, build_network
from eventx_jax.config import RunSettings, SpanSettings
from eventx_jax.corpora.splits import Splits
from eventx_jax.encoding.schema import Schema
from eventx_jax.encoding.tokens import CharacterTokenizer
from eventx_jax.errors import EventXError
from eventx_jax.models.compact import CompactShape
from eventx_jax.networks.span.labels import Lesson
from eventx_jax.training.distillation.materials import Materials
from eventx_jax.training.distillation.teacher import STATE_SIZE, Teacher
from eventx_jax.training.setup import Start, gold_examples, with_first_weights

SURE = 0.9  # a teacher's argument at this chance may be swapped into the gold


def new_student(settings: RunSettings, splits: Splits, materials: Materials) -> Start:
    distill, model = settings.distill, settings.model
    if not isinstance(model, SpanSettings):
        raise EventXError("only the span network can be distilled; start from configs/cec_compact.py")
    teacher = Teacher(Path(distill.teacher).expanduser(), settings.train.precision)
    texts, gold = materials.texts, splits.train + materials.extra_gold
    schema = teacher.bundle.metadata.schema
    _check_labels(Schema.from_documents(gold), schema, distill.teacher)

    tokenizer = CharacterTokenizer.fit([*texts, *(document.text for document in gold)])
    shape = CompactShape(tokenizer.size)
    model = replace(model, encoder="compact", imitated_size=STATE_SIZE if distill.imitate_states else 0)
    metadata = Metadata(FORMAT_VERSION, model, schema, shape, chinese=teacher.bundle.metadata.chinese)
    network = build_network(metadata, tokenizer, settings.train.precision)
    given = (
        {"encoder/characters": jnp.asarray(_embeddings(teacher, tokenizer, shape.width))}
        if "encoder/words" in teacher.bundle.weights
        else {}
    )

    lessons = teacher.lessons(texts, [document.text for document in splits.train], network.windower)
    swappable = _sure_arguments(lessons, schema)
    copies = gold_examples(gold * distill.gold_repeats, network.windower, settings.train, swappable)
    bundle = with_first_weights(metadata, tokenizer, network, given, settings.train.seed)
    return Start(bundle, network, lambda rng: [*lessons, *copies(rng)])


def _check_labels(wanted: Schema, taught: Schema, teacher: str) -> None:
    for kind in ("types", "roles", "relations"):
        if missing := set(getattr(wanted, kind)) - set(getattr(taught, kind)):
            raise EventXError(
                f"{teacher}: does not know the {kind} {sorted(missing)}; distil on the data that it was trained on"
            )


def _embeddings(teacher: Teacher, tokenizer: CharacterTokenizer, width: int) -> np.ndarray:
    """The principal components of the teacher's embedding of each character."""
    pieces = teacher.bundle.tokenizer
    ids = [pieces.unknown_id, *(next(iter(pieces(each).ids), pieces.unknown_id) for each in tokenizer.characters)]
    table = np.asarray(teacher.bundle.weights["encoder/words"])[ids]
    table = table - table.mean(0)
    reduced = table @ np.linalg.eigh(table.T @ table)[1][:, ::-1][:, :width]
    return np.pad(0.5 * reduced / reduced.std(), ((0, 0), (0, width - reduced.shape[1])))


def _sure_arguments(lessons: Sequence[Lesson], schema: Schema) -> Iterator[tuple[str, str]]:
    for lesson in lessons:
        labels = lesson.labels
        for slot, role in np.argwhere(labels.argument_roles * labels.argument_chances[:, None] > SURE).tolist():
            yield schema.roles[role], lesson.window.span(*labels.arguments[slot].tolist()).text
