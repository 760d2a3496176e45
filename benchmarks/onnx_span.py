"""A BERT on ONNX Runtime, fused by its own optimiser and quantised to int8: the fastest usual way on a CPU."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from transformers import AutoModelForTokenClassification

from eventx_jax.config import SpanSettings
from eventx_jax.document import Document
from eventx_jax.layers.encoders.huggingface import load_encoder
from eventx_jax.storage import cache_folder, replacing
from eventx_jax.text.windows import Windower

from .torch_span import TAGS, padded_batches

INPUTS = ["input_ids", "attention_mask"]
BATCH_TOKENS = 512
FLOAT = 1  # as ONNX numbers its types


class OnnxPeer:
    """With the same easy job as `SpanPeer`: one linear tagger on top."""

    def __init__(self, model: SpanSettings, joins_sentences: bool) -> None:
        self.windower = Windower(load_encoder(model.encoder)[1], model.window, joins_sentences)
        options = onnxruntime.SessionOptions()
        # Left alone, it takes one thread for each physical core, and may count two virtual cores as one.
        options.intra_op_num_threads = os.cpu_count()
        self.session = onnxruntime.InferenceSession(_quantized(model.encoder), options)

    def pipe(self, documents: Iterable[Document]) -> list[np.ndarray]:
        batches = padded_batches(self.windower, documents, BATCH_TOKENS)
        return [self.session.run(None, dict(zip(INPUTS, batch, strict=True)))[0].argmax(-1) for batch in batches]


def _quantized(encoder: str) -> Path:
    path = cache_folder() / "benchmarks" / f"{Path(encoder).name}-int8.onnx"
    if path.exists():
        return path
    tagger = AutoModelForTokenClassification.from_pretrained(encoder, num_labels=TAGS, attn_implementation="eager")
    example = torch.ones((2, 8), dtype=torch.long), torch.tril(torch.ones((2, 8), dtype=torch.long), 6)
    axes = {name: {0: "rows", 1: "tokens"} for name in INPUTS}
    with tempfile.TemporaryDirectory() as scratch, replacing(path) as draft:
        plain, fused = f"{scratch}/plain.onnx", f"{scratch}/fused.onnx"
        torch.onnx.export(tagger.eval(), example, plain, input_names=INPUTS, dynamic_axes=axes, dynamo=False)
        sizes = tagger.config.num_attention_heads, tagger.config.hidden_size
        optimize_model(plain, "bert", *sizes, opt_level=0).save_model_to_file(fused)
        quantize_dynamic(fused, draft, weight_type=QuantType.QInt8, extra_options={"DefaultTensorType": FLOAT})
    return path
