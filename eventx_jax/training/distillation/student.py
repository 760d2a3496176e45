"""A new compact model, and the mix of lessons and gold that it learns from."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import Array
from msgspec.structs import replace

from eventx_jax.config import RunSettings
from eventx_jax.corpora.splits import Splits
from eventx_jax.errors import EventXError
from eventx_jax.layers.encoders.compact import CompactShape
from eventx_jax.layers.weights import Weights
from eventx_jax.models.folder import SHIPPED, find_model
from eventx_jax.models.model import Metadata
from eventx_jax.models.span.labels import Lesson
from eventx_jax.models.span.model import SpanModel
from eventx_jax.text.schema import Schema
from eventx_jax.text.tokens import CharacterTokenizer, Tokenizer
from eventx_jax.training.distillation.materials import Materials
from eventx_jax.training.distillation.teacher import STATE_SIZE, Teacher
from eventx_jax.training.setup import Start, gold_examples

SURE = 0.9  # a teacher's argument at this chance may be swapped into the gold


def new_student(settings: RunSettings, splits: Splits, materials: Materials, resumed: Path | None) -> Start:
    teacher = Teacher(materials.teacher, settings.train.precision)
    gold = splits._replace(train=splits.train + materials.extra_gold)
    schema = teacher.model.metadata.schema
    _check_labels(Schema.from_documents(gold.all_train()), schema, materials.teacher)
    if materials.is_own:
        model = teacher.model
    else:
        model = _first_model(settings, teacher, [*materials.texts, *(each.text for each in gold.all_train())], resumed)
    network = model.network(settings.train.precision)

    lessons = teacher.lessons(materials.texts, [document.text for document in splits.train], network.windower)
    repeated = [each._replace(weight=each.weight * materials.gold_repeats) for each in gold.sets()]
    copies = gold_examples(repeated, network, settings.train, _sure_arguments(lessons, schema))
    return Start(model, network, lambda rng: [*lessons, *copies(rng)])


def _first_model(settings: RunSettings, teacher: Teacher, texts: Sequence[str], resumed: Path | None) -> SpanModel:
    """A new one on characters, unless config.model.encoder names a model folder to go on from.

    English needs word pieces, and so goes on from the shipped model.
    """
    own: Any = settings.model
    taught, seed = teacher.model.metadata, settings.train.seed
    metadata = Metadata(replace(own, encoder="compact"), taught.schema, languages=taught.languages)
    imitated_size = STATE_SIZE if settings.distill.imitate_states else 0
    english = SHIPPED["english"] if taught.languages == ("english",) else None
    if start := resumed or find_model(Path(own.encoder).expanduser()) or english:
        return SpanModel.continuing(start, metadata, seed, imitated_size)
    tokenizer = CharacterTokenizer.fit(texts)
    shape = CompactShape(tokenizer.size)
    given = borrowed_embeddings(teacher.model.tokenizer, teacher.model.weights, tokenizer, shape.width)
    return SpanModel(replace(metadata, encoder=shape), tokenizer, given, imitated_size).completed(seed)


def _check_labels(wanted: Schema, taught: Schema, teacher: Path) -> None:
    for kind in ("types", "attributes", "roles", "relations"):
        if missing := set(getattr(wanted, kind)) - set(getattr(taught, kind)):
            raise EventXError(
                f"{teacher}: does not know the {kind} {sorted(missing, key=repr)}; "
                "distil on the data that it was trained on"
            )


def borrowed_embeddings(pieces: Tokenizer, weights: Weights, tokenizer: CharacterTokenizer, width: int) -> Weights:
    """A compact encoder's first weights: the principal components of a BERT's embedding of each character."""
    if "encoder/words" not in weights:
        return {}
    ids = [pieces.unknown_id, *(next(iter(pieces(each).ids), pieces.unknown_id) for each in tokenizer.characters)]
    return {"encoder/characters": narrowed(np.asarray(weights["encoder/words"])[ids], width)}


def narrowed(table: np.ndarray, width: int) -> Array:
    """A table of embeddings, in its first principal components, at the scale of a compact encoder's."""
    table = table - table.mean(0)
    reduced = table @ np.linalg.eigh(table.T @ table)[1][:, ::-1][:, :width]
    return jnp.asarray(np.pad(0.5 * reduced / reduced.std(), ((0, 0), (0, width - reduced.shape[1]))))


def _sure_arguments(lessons: Sequence[Lesson], schema: Schema) -> Iterator[tuple[str, str]]:
    for lesson in lessons:
        labels = lesson.labels
        for slot, role in np.argwhere(labels.argument_roles * labels.argument_chances[:, None] > SURE).tolist():
            yield schema.roles[role], lesson.window.span(*labels.arguments[slot].tolist()).text
