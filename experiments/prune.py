"""Narrow the blocks of a run of cec_compact, which makes the shipped model: python -m experiments.prune RUN OUT"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jax
import numpy as np
from msgspec.structs import replace

from eventx_jax.config import load_settings
from eventx_jax.corpora import load_splits
from eventx_jax.layers.encoders.compact import CompactShape
from eventx_jax.layers.weights import nested
from eventx_jax.models.folder import load_model, save_model
from eventx_jax.models.span.model import SpanModel
from eventx_jax.text.batches import Inputs, pack, to_batch
from eventx_jax.training.distillation.texts import choose_texts

NEWS_CHARACTERS = 100_000
RIDGE = 1e-4  # a unit that never fires would make the covariance singular


def hidden_units(model: SpanModel, texts: Sequence[str]) -> dict[str, np.ndarray]:
    """Each block's activations [tokens, units]."""
    network = model.build(np.float32)

    @jax.jit
    def inner_outputs(weights: Any, inputs: Inputs) -> Any:
        options: Any = {"method": "encode", "capture_intermediates": lambda module, _: module.name == "inner"}
        return network.model.apply(weights, *inputs, **options)[1]["intermediates"]["encoder"]

    windows = [window for text in texts for window in network.windower(text)]
    rows, found = pack(windows, network.windower.size), defaultdict(list)
    for start in range(0, len(rows), size := network.batch_rows):
        inputs = to_batch(windows, rows[start : start + size], (size, network.windower.size)).inputs
        for block, outputs in inner_outputs(nested(model.weights), inputs).items():
            found[block].append(np.asarray(outputs["inner"]["__call__"][0])[inputs.is_text].clip(0))
    return {block: np.concatenate(parts) for block, parts in found.items()}


def fewer_units(units: np.ndarray, kernel: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The units to keep, and the kernel and offset with which they best match `units @ kernel`.

    One at a time, the unit that the others can best stand in for goes, and they are refitted by least squares.
    """
    precision = np.linalg.inv(np.cov(units.T) + RIDGE * np.eye(len(kernel)))
    kept, fitted = np.arange(len(kernel)), kernel.astype(float)
    while len(kept) > width:
        unit = np.argmin((fitted**2).sum(1) / np.diag(precision))
        shares, others = precision[:, unit] / precision[unit, unit], np.arange(len(kept)) != unit
        kept, fitted = kept[others], (fitted - np.outer(shares, fitted[unit]))[others]
        precision = (precision - np.outer(shares, precision[unit]))[np.ix_(others, others)]
    means = units.mean(0, dtype=float)
    return kept, fitted, means @ kernel - means[kept] @ fitted


def pruned(model: SpanModel, texts: Sequence[str], width: int) -> SpanModel:
    shape = model.metadata.encoder
    assert isinstance(shape, CompactShape)
    weights: dict[str, Any] = dict(model.weights)
    for block, units in hidden_units(model, texts).items():
        inner, output = f"encoder/{block}/inner/", f"encoder/{block}/output/"
        kept, weights[output + "kernel"], offset = fewer_units(units, weights[output + "kernel"], width)
        weights[output + "bias"] = weights[output + "bias"] + offset
        weights |= {inner + name: weights[inner + name][..., kept] for name in ("kernel", "bias")}
    return SpanModel(replace(model.metadata, encoder=replace(shape, inner_width=width)), model.tokenizer, weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("out", type=Path, help="a new model folder")
    parser.add_argument("--width", type=int, default=256, help="hidden units in a block (default: %(default)s)")
    options = parser.parse_args()
    if options.out.exists():
        parser.error(f"{options.out} exists already")
    settings = load_settings("cec_compact", {"distill.characters": NEWS_CHARACTERS})
    splits = load_splits(settings.data)
    texts = [*(document.text for document in splits.train), *choose_texts(settings.distill, splits)]
    save_model(pruned(load_model(options.run, SpanModel), texts, options.width), options.out)


if __name__ == "__main__":
    main()
