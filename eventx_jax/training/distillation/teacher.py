"""A teacher's chances and states for unlabelled text, cached in shards so that a stopped job loses little."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import numpy as np
from safetensors import SafetensorError
from safetensors import numpy as safetensors
from tqdm import tqdm

from eventx_jax.devices import matmul_dtype
from eventx_jax.document import Document, Thresholds
from eventx_jax.layers.weights import Weights
from eventx_jax.models.folder import load_model
from eventx_jax.models.neural.batching import map_windows
from eventx_jax.models.span.decoding import LIKELY, Candidate
from eventx_jax.models.span.labels import Labels, Lesson
from eventx_jax.models.span.model import SpanModel
from eventx_jax.models.span.targets import STATE_SCALE, usual_slots
from eventx_jax.settings import Precision
from eventx_jax.storage import cache_folder, replacing
from eventx_jax.text.batches import Batch
from eventx_jax.text.groups import grouped
from eventx_jax.text.tokens import CharacterTokenizer
from eventx_jax.text.windows import Window, Windower

CACHE_VERSION = 2  # raise it when a lesson's content changes
SHARD_CHARACTERS = 100_000
FAINT = Thresholds(trigger=0.03, argument=0.03)  # fainter spans are taught as none
STATE_SIZE = 96
PIECE_ROOM = 0.85  # of a window, since two tokenizers cut one text into different numbers of word pieces
SAMPLE_WINDOWS = 64  # for the states' principal components


def load_teacher(folder: Path) -> SpanModel:
    return load_model(folder, SpanModel, "a teacher must be a span model, as configs/cec_bert.py and custom.py train")


def digest_weights(model: SpanModel, along_with: object) -> str:
    hashed = hashlib.sha256(msgspec.json.encode(along_with))
    for name in sorted(model.weights):
        hashed.update(np.ascontiguousarray(model.weights[name]).data)
    return hashed.hexdigest()[:16]


class Teacher:
    def __init__(self, folder: Path, precision: Precision) -> None:
        self.model = load_teacher(folder)
        self.network = self.model.build(matmul_dtype(precision))
        self._replicas = self.network.replicas(self.model.weights)
        self.digest = digest_weights(self.model, along_with=[CACHE_VERSION, self.model.metadata])
        self._cache = cache_folder() / "lessons" / self.digest

    def lessons(self, texts: Sequence[str], sample: Sequence[str], student: Windower) -> list[Lesson]:
        """`sample`, the training texts, decides which directions of the teacher's states are kept."""
        # The pieces must fit in one window of either model. No text has more word pieces than characters.
        size = min(student.size, self.network.windower.size - 2)
        room = size if isinstance(student.tokenizer, CharacterTokenizer) else round(PIECE_ROOM * size)
        cutter = Windower(student.tokenizer, room, joins_sentences=True)
        projection = self._projection(sample)
        lessons = []
        with tqdm(total=sum(map(len, texts)), desc="labelling", unit="char", unit_scale=True, disable=None) as bar:
            for shard in grouped((Document(text=text) for text in texts), SHARD_CHARACTERS):
                pieces = [window.span(0, len(window) - 1).text for each in shard for window in cutter(each.text)]
                pairs = [(student(piece), self.network.windower(piece)) for piece in pieces]
                windows = {theirs[0]: ours[0] for ours, theirs in pairs if len(ours) == len(theirs) == 1}
                labels = self._cached_labels(windows, projection)
                lessons += [Lesson(window, labels=each) for window, each in zip(windows.values(), labels, strict=True)]
                bar.update(sum(len(each.text) for each in shard))
        return lessons

    def _projection(self, sample: Sequence[str]) -> np.ndarray:
        """[D + 1, STATE_SIZE]: the principal components, half whitened, and then a row of offsets."""
        path = self._cache / f"projection-{digest_texts(sample)}.safetensors"
        if stored := _read(path):
            return stored["projection"]
        windows = [window for text in sample[: 4 * SAMPLE_WINDOWS] for window in self.network.windower(text)]
        windows = windows[:: max(len(windows) // SAMPLE_WINDOWS, 1)]

        def states(weights: Weights, batch: Batch) -> list[np.ndarray]:
            found = np.asarray(self.network.score(weights, batch, windows, FAINT).states)
            return [found[row, offset : offset + len(windows[number])] for number, row, offset in batch.places]

        points = np.concatenate(list(map_windows(self.network, self._replicas, windows, states).values()))
        variances, directions = np.linalg.eigh(np.cov(points.T))
        variances, directions = np.maximum(variances[::-1][:STATE_SIZE], 1e-8), directions[:, ::-1][:, :STATE_SIZE]
        kernel = directions * variances**-0.25 / np.sqrt(np.sqrt(variances).mean())
        projection = np.pad(np.vstack([kernel, -points.mean(0) @ kernel]), ((0, 0), (0, STATE_SIZE - len(variances))))
        return _write(path, {"projection": projection.astype(np.float32)})["projection"]

    def _cached_labels(self, windows: dict[Window, Window], projection: np.ndarray) -> list[Labels]:
        """`windows` maps the teacher's to the student's."""
        shard = digest_texts([projection.tobytes().hex(), *(window.text for window in windows)])
        path = self._cache / f"{shard}.safetensors"
        stored = _read(path)
        if stored is None:
            own = list(windows)

            def label(weights: Weights, batch: Batch) -> list[Labels]:
                return list(self._label(weights, batch, own, windows, projection))

            found = map_windows(self.network, self._replicas, own, label)
            arrays = {
                f"{index}/{name}": array
                for index, window in enumerate(own)
                for name, array in found[window]._asdict().items()
            }
            stored = _write(path, arrays)
        return [Labels(*(stored[f"{index}/{name}"] for name in Labels._fields)) for index in range(len(windows))]

    def _label(
        self, weights: Weights, batch: Batch, own: list[Window], students: dict[Window, Window], projection: np.ndarray
    ) -> Iterator[Labels]:
        scored, schema = self.network.score(weights, batch, own, FAINT, raw=True), self.network.schema
        states = np.einsum("btd,dp->btp", np.asarray(scored.states), projection[:-1], optimize=True) + projection[-1]
        for place, (number, row, offset) in enumerate(batch.places):
            student = students[own[number]]
            event_slots, triggers, trigger_chances = _likeliest_first(scored.events[row], place, student)
            argument_slots, arguments, argument_chances = _likeliest_first(scored.arguments[row], place, student)
            events = [scored.events[row][slot] for slot in event_slots]
            roles = scored.roles[row][np.ix_(event_slots, argument_slots)][..., : len(schema.roles)]
            # Every likely span is paired, and fainter ones while a row's usual slots have room to spare.
            paired_events, paired_arguments = (
                max(slots * 3 // 4, int((chances >= LIKELY).sum()))
                for slots, chances in zip(usual_slots(len(student)), (trigger_chances, argument_chances), strict=True)
            )
            paired = np.ix_(event_slots[:paired_events], event_slots[:paired_events])
            tokens = offset + np.minimum(own[number].ends.searchsorted(student.starts, "right"), len(own[number]) - 1)
            yield Labels(
                triggers=triggers,
                trigger_chances=trigger_chances,
                types=np.array([event.type for event in events], np.int32),
                event_labels=np.array([event.labels for event in events], np.float16).reshape(
                    len(events), len(schema.types) + len(schema.attributes)
                ),
                arguments=arguments,
                argument_chances=argument_chances,
                argument_roles=(roles * trigger_chances[:, None, None]).max(0, initial=0).astype(np.float16),
                roles=roles[:paired_events, :paired_arguments].astype(np.float16),
                relations=scored.relations[row][paired][..., : len(schema.relations)].astype(np.float16),
                states=np.clip(np.rint(states[row, tokens] * STATE_SCALE), -127, 127).astype(np.int8),
            )


def _likeliest_first(row: list[Candidate], place: int, student: Window) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The slots of one window's candidates, their spans in the student's tokens, and their chances."""
    slots = sorted((slot for slot, each in enumerate(row) if each.place == place), key=lambda slot: -row[slot].score)
    starts, ends = np.array([row[slot].span.bounds for slot in slots], int).reshape(-1, 2).T
    spans = np.zeros((len(slots), 4), np.int32)
    spans[:, 0], spans[:, 1] = student.ends.searchsorted(starts, "right"), student.starts.searchsorted(ends) - 1
    chances = np.array([row[slot].score for slot in slots], np.float16)
    has_tokens = spans[:, 0] <= spans[:, 1]  # the student's tokenizer may drop a character that the teacher's keeps
    return np.array(slots, int)[has_tokens], spans[has_tokens], chances[has_tokens]


def digest_texts(texts: Sequence[str]) -> str:
    return hashlib.sha256(ascii(list(texts)).encode()).hexdigest()[:24]


def _read(path: Path) -> dict[str, np.ndarray] | None:
    """None if the file is missing or damaged, so that it is made again."""
    try:
        return safetensors.load(path.read_bytes())
    except (FileNotFoundError, SafetensorError):
        return None


def _write(path: Path, arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    with replacing(path) as draft:
        draft.write_bytes(safetensors.save(arrays))
    return arrays
