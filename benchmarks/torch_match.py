"""Wang and Ren's model in PyTorch: a packed `nn.LSTM`, pytorch-crf, length buckets and fused Adam.

Tokenizing, tags and the building of events are EventX's own code, so the two sides differ only in the model.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from torchcrf import CRF

from eventx_jax.config import TrainSettings
from eventx_jax.document import Document
from eventx_jax.extractor import Extractor
from eventx_jax.layers.weights import Weights
from eventx_jax.models.match.network import Decoded, MatchNetwork
from eventx_jax.models.neural.finder import NetworkFinder
from eventx_jax.models.neural.network import Found
from eventx_jax.text.batches import Batch, to_batch
from eventx_jax.text.examples import align
from eventx_jax.text.windows import Window

from .peer import DEVICE, autocast, buckets, rotate

SENTENCE_TOKENS = 48  # on average
EXTRACT_TOKENS = 4096 if DEVICE == "cpu" else 65_536


class TorchMatch(nn.Module):
    def __init__(self, network: MatchNetwork) -> None:
        super().__init__()
        shape = self.shape = network.model
        embedding, hidden = shape.embedding_size, shape.hidden_size
        self.embedding = nn.Embedding(shape.vocabulary_size, embedding)
        self.convolutions = nn.ModuleList(nn.Conv1d(embedding, hidden, width, padding=1) for width in (2, 3))
        self.query, self.key = nn.Linear(2 * hidden, shape.attention_size), nn.Linear(2 * hidden, shape.attention_size)
        self.trigger_local = nn.Linear(2 * hidden, shape.match_size + shape.trigger_tags)
        self.trigger_context = nn.Linear(2 * hidden, shape.match_size + shape.trigger_tags)
        self.lstm = nn.LSTM(embedding, hidden // 2, batch_first=True, bidirectional=True)
        self.argument_tags, self.argument_match = (
            nn.Linear(hidden, shape.argument_tags),
            nn.Linear(hidden, shape.match_size),
        )
        self.trigger_residual, self.argument_residual = (
            nn.Linear(embedding, shape.match_size),
            nn.Linear(embedding, shape.match_size),
        )
        self.dropout = nn.Dropout(shape.dropout)
        self.trigger_crf = CRF(shape.trigger_tags, batch_first=True)
        self.argument_crf = CRF(shape.argument_tags, batch_first=True)

    def copy_from(self, stored: Weights) -> None:
        """Take EventX's weights, so that both sides decode the same events."""
        weights = {name: np.asarray(each) for name, each in stored.items()}
        own = {"embedding.weight": weights["embedding"]}
        for name, module in self.named_children():
            if isinstance(module, nn.Linear):
                own |= {f"{name}.weight": weights[f"{name}/kernel"].T, f"{name}.bias": weights[f"{name}/bias"]}
        for index, taps in enumerate(((0, 1), (-1, 0, 1))):
            names = [f"convolution{len(taps)}_tap{tap}" for tap in taps]
            own[f"convolutions.{index}.weight"] = np.stack([weights[f"{name}/kernel"].T for name in names], -1)
            own[f"convolutions.{index}.bias"] = weights[f"convolution{len(taps)}_tap0/bias"]
        for direction, suffix in (("forward", "l0"), ("backward", "l0_reverse")):
            own[f"lstm.weight_ih_{suffix}"] = weights[f"{direction}_input/kernel"].T
            own[f"lstm.weight_hh_{suffix}"] = weights[f"{direction}_kernel"].T
            own[f"lstm.bias_ih_{suffix}"] = weights[f"{direction}_input/bias"]
            own[f"lstm.bias_hh_{suffix}"] = 0 * weights[f"{direction}_input/bias"]
        for name in ("trigger_crf", "argument_crf"):
            own |= {
                f"{name}.start_transitions": weights[f"{name}_start"],
                f"{name}.transitions": weights[f"{name}_step"],
            }
            own[f"{name}.end_transitions"] = 0 * weights[f"{name}_start"]
        self.load_state_dict({name: torch.tensor(np.array(each)) for name, each in own.items()})

    def forward(self, ids: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        if self.training:
            ids = ids.masked_fill(
                torch.rand_like(ids, dtype=torch.float32) < self.shape.token_dropout, self.shape.mask_id
            )
        embedded = self.dropout(self.embedding(ids)) * mask[..., None]
        local = torch.cat([layer(embedded.mT)[..., -ids.shape[1] :] for layer in self.convolutions], 1)
        local = self.dropout(local.mT.relu())
        context = functional.scaled_dot_product_attention(
            rotate(self.query(local)), rotate(self.key(local)), self.trigger_context(local), mask[:, None]
        )
        trigger_match, triggers = (self.trigger_local(local) + context).split(
            [self.shape.match_size, self.shape.trigger_tags], -1
        )
        packed = pack_padded_sequence(embedded, mask.sum(1).cpu(), batch_first=True, enforce_sorted=False)
        states = self.dropout(pad_packed_sequence(self.lstm(packed)[0], batch_first=True)[0])
        left = rotate(trigger_match + self.trigger_residual(embedded))
        right = rotate(self.argument_match(states) + self.argument_residual(embedded))
        return (
            triggers.float(),
            self.argument_tags(states).float(),
            (left @ right.mT).float() / self.shape.match_size**0.5,
        )


def _tensors(batch: Batch) -> tuple[Tensor, Tensor]:
    return torch.from_numpy(batch.inputs.ids).long().to(DEVICE), torch.from_numpy(batch.inputs.is_text).to(DEVICE)


def _padded(windows: Sequence[Window], numbers: Sequence[int]) -> Batch:
    return to_batch(
        windows, [[number] for number in numbers], (len(numbers), max(len(windows[each]) for each in numbers))
    )


class MatchPeer(NetworkFinder):
    def __init__(self, finder: NetworkFinder, weights: Weights, settings: TrainSettings, precision: str) -> None:
        super().__init__(finder.network, weights, finder.thresholds)
        assert isinstance(finder.network, MatchNetwork)
        self.match, self.precision, self.settings = finder.network, precision, settings
        self.model = TorchMatch(self.match)
        self.model.copy_from(weights)
        self.model.to(DEVICE)
        self.optimizer = torch.optim.AdamW(
            self.model.parameters(), settings.learning_rate, weight_decay=settings.weight_decay, fused=True
        )

    def train(self, documents: Sequence[Document]) -> None:
        examples = [example for each in documents for example in align(each, self.match.windower(each.text))]
        windows = [example.window for example in examples]
        self.model.train()
        for numbers in buckets(windows, rows=self.settings.batch_tokens // SENTENCE_TOKENS):
            batch = _padded(windows, numbers)
            ids, mask = _tensors(batch)
            triggers, arguments, links = (
                torch.from_numpy(each).to(DEVICE) for each in self.match.targets(batch, examples)
            )
            with autocast(self.precision):
                trigger_logits, emissions, link_logits = self.model(ids, mask)
            pairs = mask[:, :, None] & mask[:, None]
            loss = (
                -self.model.trigger_crf(trigger_logits, triggers.long(), mask)
                - self.model.argument_crf(emissions, arguments.long(), mask)
                + functional.binary_cross_entropy_with_logits(link_logits[pairs], links[pairs].float(), reduction="sum")
            )
            self.optimizer.zero_grad()
            (loss / len(numbers)).backward()
            nn.utils.clip_grad_norm_(self.model.parameters(), self.settings.clip_norm)
            self.optimizer.step()
        loss.item()

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        # On the calling thread, since PyTorch is much slower on a new one.
        return (document for group in Extractor(self).groups(texts) for document in self(group))

    @torch.inference_mode()
    def _predict(self, windows: Sequence[Window]) -> dict[Window, Found]:
        self.model.eval()
        found: dict[Window, Found] = {}
        for numbers in buckets(windows, tokens=EXTRACT_TOKENS):
            batch = _padded(windows, numbers)
            ids, mask = _tensors(batch)
            with autocast(self.precision):
                trigger_logits, emissions, links = self.model(ids, mask)
            # pytorch-crf has no marginals, so the peer is spared them and scores a trigger by its softmax.
            confidence = trigger_logits.softmax(-1).amax(-1)
            tags = np.zeros((2, *ids.shape), np.int32)
            for kind, paths in enumerate(
                (self.model.trigger_crf.decode(trigger_logits, mask), self.model.argument_crf.decode(emissions, mask))
            ):
                for row, path in enumerate(paths):
                    tags[kind, row, : len(path)] = path
            decoded = Decoded(tags[0], confidence.cpu().numpy(), tags[1], links.sigmoid().cpu().numpy())
            results = self.match.to_events(decoded, batch, windows, self.thresholds)
            found |= {windows[number]: each for number, each in zip(numbers, results, strict=True)}
        return found
