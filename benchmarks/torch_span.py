"""The span network's encoder in transformers on PyTorch, with SDPA attention, length buckets and fused AdamW.

The peer gets the easier job: one linear tagger on top, with no pair heads, no decoding and no weight averaging.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, logging

from eventx_jax.config import SpanSettings, TrainSettings
from eventx_jax.document import Document
from eventx_jax.layers.encoders.huggingface import load_encoder
from eventx_jax.text.batches import to_batch
from eventx_jax.text.windows import Windower

from .peer import DEVICE, autocast, buckets

TAGS = 16
EXTRACT_TOKENS = 1024 if DEVICE == "cpu" else 16_384


def padded_batches(
    windower: Windower, documents: Iterable[Document], tokens: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Ids and their mask."""
    windows = [window for document in documents for window in windower(document.text)]
    for numbers in buckets(windows, tokens=tokens):
        inputs = to_batch(windows, [[each] for each in numbers], (len(numbers), len(windows[numbers[0]]))).inputs
        yield inputs.ids.astype(np.int64), inputs.segments.astype(np.int64)


class SpanPeer:
    def __init__(
        self, model: SpanSettings, train: TrainSettings, precision: str, training: bool, joins_sentences: bool
    ) -> None:
        self.windower = Windower(load_encoder(model.encoder)[1], model.window, joins_sentences)
        self.precision, self.batch_tokens = precision, train.batch_tokens
        logging.set_verbosity_error()  # it would list the unused pretraining weights among the tables
        # As in EventX, attention weights get no dropout, which also lets PyTorch use its fused kernel.
        self.encoder = AutoModel.from_pretrained(
            model.encoder, add_pooling_layer=False, attention_probs_dropout_prob=0.0
        )
        self.tagger = nn.Linear(self.encoder.config.hidden_size, TAGS)
        for frozen in (
            self.encoder.embeddings,
            self.encoder.encoder.layer[: round(model.frozen_share * self.encoder.config.num_hidden_layers)],
        ):
            frozen.requires_grad_(False)
        # For inference, weights stored in bfloat16 are faster than autocast.
        self.model = nn.ModuleList([self.encoder, self.tagger]).to(
            DEVICE, torch.float32 if training else getattr(torch, precision)
        )
        self.trained = [each for each in self.model.parameters() if each.requires_grad]
        self.optimizer = torch.optim.AdamW(self.trained, 1e-5, fused=True)

    def _batches(self, documents: Iterable[Document], tokens: int) -> Iterator[tuple[Tensor, Tensor]]:
        for ids, mask in padded_batches(self.windower, documents, tokens):
            yield torch.from_numpy(ids).to(DEVICE), torch.from_numpy(mask).to(DEVICE)

    def train(self, documents: Sequence[Document]) -> None:
        self.model.train()
        for ids, mask in self._batches(documents, self.batch_tokens):
            with autocast(self.precision):
                logits = self.tagger(self.encoder(ids, mask).last_hidden_state)
            loss = nn.functional.cross_entropy(logits.float().mT, ids % TAGS)
            self.optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(self.trained, 1.0)
            self.optimizer.step()
        loss.item()

    @torch.inference_mode()
    def pipe(self, documents: Iterable[Document]) -> list[Tensor]:
        self.model.eval()
        batches = self._batches(documents, EXTRACT_TOKENS)
        return [self.tagger(self.encoder(ids, mask).last_hidden_state).argmax(-1).cpu() for ids, mask in batches]
