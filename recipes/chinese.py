"""Rebuild the shipped Chinese model: python -m recipes.chinese

The same command resumes. Everything on the way is kept in the cache folder, under recipes/chinese/.
"""

import shutil
import subprocess
from pathlib import Path

from msgspec.structs import replace

from eventx_jax.config import DataSet, DataSettings, DistillSettings, RunSettings, SpanSettings, TrainSettings
from eventx_jax.layers.encoders import CompactShape
from eventx_jax.layers.encoders.huggingface import load_encoder
from eventx_jax.models.folder import SHIPPED, find_model, save_model
from eventx_jax.models.model import Metadata
from eventx_jax.models.span.model import SpanModel
from eventx_jax.storage import cache_folder, replacing
from eventx_jax.text.schema import Schema
from eventx_jax.text.tokens import CharacterTokenizer
from eventx_jax.training.distillation.student import borrowed_embeddings
from eventx_jax.training.loop import train

from .calibrating import calibrated
from .chinese_data import WRITTEN, prepare
from .common import NEWS_LABELS, data_folder, set_up

BERT, FIRST_RELEASE = "google-bert/bert-base-chinese", "85a208f"
FOLDER = cache_folder() / "recipes" / "chinese"
CEC_LABELS = ("triggers", "types", "arguments", "negated", "relations")
# On dev, F1 is best at 0.45, with more false alarms. At 0.1, events that did happen are often given a modality.
MODALITY_THRESHOLD = 0.25


def untrained(folder: Path) -> Path:
    """A compact model that has only BERT's characters, and its sense of which are alike."""
    if not find_model(folder):
        _, pieces, weights = load_encoder(BERT)
        han = "".join(map(chr, range(0x4E00, 0xA000)))
        known = [character for character, piece in zip(han, pieces(han).ids, strict=True) if piece != pieces.unknown_id]
        tokenizer = CharacterTokenizer.fit([*known, *map(chr, range(0x21, 0x7F)), "，。、；！？（）《》【】〔〕·°×〇○"])
        shape = CompactShape(tokenizer.size, inner_width=256)
        metadata = Metadata(SpanSettings(head_size=128, boundary_size=32), Schema(), shape)
        given = borrowed_embeddings(pieces, weights, tokenizer, shape.width)
        save_model(SpanModel(metadata, tokenizer, given).completed(seed=0), folder)
    return folder


def labelled(name: str, labels: tuple[str, ...] = NEWS_LABELS, weight: float = 1) -> DataSet:
    return DataSet(str(FOLDER / "sets" / name), labels, weight)


def first_release(folder: Path) -> Path:
    """Its shipped model, which learnt from CEC and a BERT. `configs/cec_compact.py` makes one like it."""
    if not find_model(folder):
        with replacing(folder) as draft:
            draft.mkdir()
            for name in ("model.json", "vocabulary.json", "weights.safetensors"):
                command = ["git", "show", f"{FIRST_RELEASE}:eventx_jax/pretrained/{name}"]
                (draft / name).write_bytes(subprocess.check_output(command, cwd=Path(__file__).parent))
    return folder


def stage(start: Path, sets: list[DataSet], epochs: int, rate: float, dropout: float = 0.1) -> RunSettings:
    return RunSettings(
        DataSettings(path=str(data_folder() / "news-events/zh"), labels=NEWS_LABELS, sets=tuple(sets)),
        SpanSettings(
            encoder=str(start),
            context_size=128,
            encoder_dropout=dropout,
            dropout=dropout,
            token_dropout=0.05,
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
            swap_rate=0.2,
        ),
    )


def shared_sets(cec: float, hazards: float) -> list[DataSet]:
    return [
        labelled("cec", CEC_LABELS, cec),
        *map(labelled, ("hazards_1.jsonl", "hazards_2.jsonl", "other_news.jsonl")),
        labelled("statuses", ("attributes",)),
        labelled("hazards", ("types", "attributes"), hazards),
    ]


def teacher() -> Path:
    settings = stage(first_release(FOLDER / "first_release"), shared_sets(cec=1.5, hazards=0.2), epochs=2, rate=2e-3)
    return train(settings, FOLDER / "teacher")


def student(teacher: Path) -> Path:
    """It starts from nothing, since the first release may have seen today's dev and test texts, unlabelled."""
    sets = [*shared_sets(cec=3, hazards=0.1), labelled("further.jsonl")]
    settings = stage(untrained(FOLDER / "untrained"), sets, epochs=4, rate=3e-3, dropout=0.04)
    text = str(FOLDER / "sets" / "unlabelled.jsonl")
    distill = DistillSettings(teacher=str(teacher), text=text, characters=2_900_000, gold_repeats=1)
    return train(replace(settings, distill=distill), FOLDER / "student")


def finished(student: Path) -> Path:
    """On the labels alone, with those that were made for the student's kinds of error."""
    sets = [
        labelled("cec", CEC_LABELS, 3),
        labelled("corrected.jsonl", weight=0.7),
        DataSet(str(WRITTEN), NEWS_LABELS, 3),
        labelled("statuses", ("attributes",), 0.5),
        labelled("hazards", ("types", "attributes"), 0.1),
        labelled("no_incidents.jsonl", ("types", "attributes"), 0.7),
    ]
    return train(stage(student, sets, epochs=3, rate=1e-3), FOLDER / "finished")


def main() -> None:
    set_up()
    prepare(FOLDER / "sets")
    trained = finished(student(teacher()))
    dev = stage(trained, [labelled("cec", CEC_LABELS)], 0, 0).data
    save_model(calibrated(trained, dev, MODALITY_THRESHOLD), FOLDER / "model")
    shutil.copytree(FOLDER / "model", SHIPPED["chinese"], dirs_exist_ok=True)


if __name__ == "__main__":
    main()
