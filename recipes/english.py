"""Rebuild the shipped English model of events: python -m recipes.english

The same command resumes. Everything on the way is kept in the cache folder, under recipes/english/.
"""

import shutil
from collections import Counter
from pathlib import Path

import numpy as np
from tokenizers import BertWordPieceTokenizer, Tokenizer

import eventx_jax as ex
from eventx_jax.config import DataSet, DataSettings, DistillSettings, RunSettings, SpanSettings, TrainSettings
from eventx_jax.layers.encoders import CompactPiecesShape
from eventx_jax.layers.encoders.huggingface import load_encoder
from eventx_jax.models.folder import SHIPPED, find_model, save_model
from eventx_jax.models.model import Metadata
from eventx_jax.models.span.model import SpanModel
from eventx_jax.storage import cache_folder
from eventx_jax.text.schema import Schema
from eventx_jax.text.tokens import PieceTokenizer
from eventx_jax.training.distillation.student import narrowed
from eventx_jax.training.loop import train

from .calibrating import calibrated
from .common import NEWS_LABELS, data_folder, set_up
from .english_data import WRITTEN, prepare_events

ROBERTA, MINILM = "FacebookAI/roberta-base", "sentence-transformers/all-MiniLM-L6-v2"
FOLDER = cache_folder() / "recipes" / "english"
UNLABELLED = FOLDER / "sets" / "unlabelled.jsonl"
PIECES = 23_000  # of MiniLM's 30,522, which would not fit in the package
SPECIAL = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")
MODALITY_THRESHOLD = 0.4


def data(*sets: DataSet) -> DataSettings:
    return DataSettings(path=str(data_folder() / "news-events/en"), labels=NEWS_LABELS, sets=sets)


def teacher() -> Path:
    settings = RunSettings(
        data(),
        SpanSettings(
            encoder=ROBERTA, boundary_size=32, context_size=128, dropout=0.1, token_dropout=0.05, attribute_weight=3
        ),
        TrainSettings(
            epochs=4,
            batch_tokens=768,
            learning_rate=1.5e-3,
            encoder_learning_rate=1.5e-4,
            weight_decay=0.01,
            clause_rate=0.05,
        ),
    )
    return train(settings, FOLDER / "teacher")


def untrained(folder: Path) -> Path:
    """A compact model that has only MiniLM's word pieces, and its sense of which are alike.

    They have no capitals, so a text in ALL CAPS or in lower case reads just as any other.
    """
    if not find_model(folder):
        _, pieces, weights = load_encoder(MINILM)
        uses = Counter(piece for each in ex.read(UNLABELLED) for piece in pieces(each.text).ids.tolist())
        ids = pieces.vocabulary()
        plain = [name for name in ids if name.isascii() and not name.startswith("[unused")]

        def rank(name: str) -> tuple[bool, int]:
            """Those that the news uses or that spell out other words, and then the commonest in English."""
            return not (name in SPECIAL or name.startswith("##") or len(name) < 3 or uses[ids[name]]), ids[name]

        kept = sorted(sorted([*plain, *"£€°"], key=rank)[:PIECES], key=ids.__getitem__)
        own = BertWordPieceTokenizer({name: number for number, name in enumerate(kept)})
        shape = CompactPiecesShape(len(kept), inner_width=320)
        table = narrowed(np.asarray(weights["encoder/words"])[[ids[name] for name in kept]], shape.piece_width)
        metadata = Metadata(SpanSettings(head_size=128, boundary_size=32), Schema(), shape)
        model = SpanModel(metadata, PieceTokenizer(Tokenizer.from_str(own.to_str())), {"encoder/pieces": table})
        save_model(model.completed(seed=0), folder)
    return folder


def stage(start: Path, teacher: Path, text: Path, epochs: int, rate: float) -> RunSettings:
    return RunSettings(
        data(DataSet(str(FOLDER / "sets" / "hazards"), ("types", "attributes"), weight=0.1)),
        SpanSettings(
            encoder=str(start),
            context_size=128,
            encoder_dropout=0.05,
            dropout=0.03,
            token_dropout=0.04,
            attribute_weight=3,
        ),
        TrainSettings(
            epochs=epochs,
            batch_tokens=2048,
            learning_rate=rate,
            encoder_learning_rate=rate,
            warmup=0.03,
            weight_decay=0.05,
            average_epochs=0.5,
            clause_rate=0.1,
        ),
        DistillSettings(teacher=str(teacher), text=str(text), characters=10_000_000, gold_repeats=1),
    )


def student(teacher: Path) -> Path:
    return train(stage(untrained(FOLDER / "untrained"), teacher, UNLABELLED, epochs=6, rate=3e-3), FOLDER / "student")


def finished(student: Path, teacher: Path) -> Path:
    """On whole articles, with datelines and quotations, and with the labels weighing more."""
    return train(stage(student, teacher, WRITTEN, epochs=3, rate=7e-4), FOLDER / "finished")


def main() -> None:
    set_up()
    prepare_events(FOLDER / "sets")
    taught_by = teacher()
    save_model(calibrated(finished(student(taught_by), taught_by), data(), MODALITY_THRESHOLD), FOLDER / "model")
    shutil.copytree(FOLDER / "model", SHIPPED["english"], dirs_exist_ok=True)


if __name__ == "__main__":
    main()
