"""Texts that come with the package, and models that need no download."""

import json
from pathlib import Path

import eventx_jax as ex
from eventx_jax.cli.incidents import EXAMPLE
from eventx_jax.config import RunSettings, load_settings
from eventx_jax.corpora.packaged import BACKGROUND, DEMO_CORPUS
from eventx_jax.models.model import model_class
from eventx_jax.models.neural.model import NeuralModel
from eventx_jax.text.language import Language

SPECIAL = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")


def labelled() -> list[ex.Document]:
    return list(ex.read(DEMO_CORPUS))


def news(language: Language) -> list[ex.Document]:
    topics = json.loads((BACKGROUND / f"{language}.json").read_bytes())
    passages = [ex.Document(text="\n".join(texts[:8])) for texts in topics.values()]
    return passages + (list(ex.read(EXAMPLE, labelled=False)) if language == "chinese" else [])


def random_bert(folder: Path, layers: int) -> Path:
    """Of BERT-base's widths. A product takes as long whatever its numbers."""
    from transformers import BertConfig, BertModel

    pieces = [*SPECIAL, *sorted({letter for each in labelled() + news("chinese") for letter in each.text.lower()})]
    pieces = [each for each in pieces if each.strip()]
    BertModel(BertConfig(vocab_size=len(pieces), num_hidden_layers=layers)).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(pieces), encoding="utf-8")
    return folder


def presets(bert: Path) -> dict[str, RunSettings]:
    return {"cec": load_settings("cec"), "cec_bert": load_settings("cec_bert", {"model.encoder": str(bert)})}


def untrained(settings: RunSettings) -> NeuralModel:
    return model_class(settings.model).create(settings.model, labelled(), seed=0)
