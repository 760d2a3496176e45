"""The last two training states, with the history that led to each, through Orbax. All hosts write them together."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import jax
import msgspec
import numpy as np
from msgspec import Struct
from orbax.checkpoint import v1 as ocp

from eventx_jax.devices import spread
from eventx_jax.errors import EventXError
from eventx_jax.storage import FORMAT_VERSION
from eventx_jax.training.step import State

History = list[dict[str, Any]]
Upgrade = Callable[[str, np.ndarray, tuple[int, ...], bool], np.ndarray]  # as NeuralModel.from_format_1


class Position(Struct):
    """The whole epochs, and the steps of the next one if SIGTERM cut it short."""

    history: History = []
    losses: list[float] = []
    seconds: float = 0.0


class Checkpoints:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Weights hardly compress, and trying takes longer than writing them.
        self._context = ocp.Context()
        self._context.array.saving.use_compression = False

    @contextmanager
    def _open(self) -> Iterator[Any]:
        # Orbax would log a traceback of each failure that it also raises.
        logging.getLogger("absl").setLevel(logging.CRITICAL)
        keep = ocp.training.preservation_policies.LatestN(2)
        with (
            self._context,
            ocp.training.Checkpointer(
                self.folder.resolve(), preservation_policy=keep, cleanup_tmp_directories=True
            ) as opened,
        ):
            yield opened

    def numbers(self) -> list[int]:
        return sorted(int(path.name) for path in self.folder.glob("*") if path.name.isdigit())

    def save(self, state: State, position: Position) -> None:
        described = msgspec.to_builtins(position) | {"format_version": FORMAT_VERSION}
        try:
            with self._open() as checkpointer:
                number = checkpointer.latest.step + 1 if checkpointer.latest else 1
                checkpointer.save(number, _named(state), custom_metadata=described)
        except Exception as error:  # Orbax and TensorStore raise many kinds
            raise EventXError(
                f"{self.folder}: the checkpoint could not be written ({_cause(error)}). If the disk is full, free it; "
                "the same command resumes from the last good one"
            ) from None

    def restore(self, like: State, upgrade: Upgrade) -> tuple[State, Position]:
        """The saved state, placed on devices as `like` is, however many saved it; or `like` itself if there is none."""
        try:
            with self._open() as checkpointer:
                if checkpointer.latest is None:
                    return like, Position()
                template = _named(like)
                described = checkpointer.metadata().custom_metadata
                position = msgspec.convert(described, Position)
                if "format_version" in described:
                    stored = checkpointer.load(abstract_state=template)
                else:
                    stored = _from_format_1(checkpointer, template, upgrade)
        except Exception as error:
            *earlier, latest = [self.folder / str(number) for number in self.numbers()] or [self.folder]
            outcome = "resumes from the checkpoint before it" if earlier else "starts again"
            raise EventXError(
                f"{latest}: the checkpoint cannot be read ({_cause(error)}). "
                f"Delete the checkpoint {latest} and nothing else; the same command then {outcome}"
            ) from None
        return jax.tree.unflatten(jax.tree.structure(like), [stored[name] for name in template]), position


def _from_format_1(checkpointer: Any, template: dict[str, jax.Array], upgrade: Upgrade) -> dict[str, jax.Array]:
    old = checkpointer.metadata().metadata
    abstract = {
        name: jax.ShapeDtypeStruct(old[name].shape, each.dtype, sharding=each.sharding)
        for name, each in template.items()
    }
    stored = checkpointer.load(abstract_state=abstract)
    for name, like in template.items():
        array = np.asarray(stored[name].addressable_data(0))
        upgraded = upgrade(name.replace("-", "/"), array, like.shape, name.startswith("optimizer"))
        if upgraded.shape != like.shape:
            raise ValueError(f"{name} has the shape {array.shape}, not {like.shape}")
        stored[name] = spread(upgraded, like.sharding)
    return stored


def _cause(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    # TensorStore's messages end with the system's own reason, then notes in brackets.
    return str(error).strip().partition("\n")[0].partition(" [source locations")[0][-200:]


def _named(state: State) -> dict[str, jax.Array]:
    paths = jax.tree.leaves_with_path(state)
    return {jax.tree_util.keystr(path, simple=True, separator="-").replace("/", "-"): leaf for path, leaf in paths}
