"""The latest training state, with the history that led to it, through Orbax."""

from pathlib import Path
from typing import Any

import jax
from orbax.checkpoint import v1 as ocp

from eventx_jax.errors import EventXError
from eventx_jax.training.step import State

History = list[dict[str, Any]]


class Checkpoints:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Weights hardly compress, and trying takes longer than writing them.
        self._context = ocp.Context()
        self._context.array.saving.use_compression = False

    def _open(self) -> Any:
        keep = ocp.training.preservation_policies.LatestN(1)
        return ocp.training.Checkpointer(self.folder.resolve(), preservation_policy=keep, cleanup_tmp_directories=True)

    def save(self, state: State, history: History) -> None:
        with self._context, self._open() as checkpointer:
            checkpointer.save(len(history), _named(state), custom_metadata={"history": history})

    def restore(self, like: State) -> tuple[State, History]:
        """The saved state, placed on devices as `like` is; or `like` itself if there is none."""
        try:
            with self._context, self._open() as checkpointer:
                if checkpointer.latest is None:
                    return like, []
                template = _named(like)
                stored = checkpointer.load(abstract_state=template)
                history = checkpointer.metadata().custom_metadata["history"]
        except Exception as error:  # Orbax and TensorStore raise many kinds
            raise EventXError(
                f"{self.folder}: the checkpoint cannot be read ({str(error)[:200]}). "
                "The run's model folder still works; to train again, pass another --workdir"
            ) from None
        return jax.tree.unflatten(jax.tree.structure(like), [stored[name] for name in template]), history


def _named(state: State) -> dict[str, jax.Array]:
    paths = jax.tree.leaves_with_path(state)
    return {jax.tree_util.keystr(path, simple=True, separator="-").replace("/", "-"): leaf for path, leaf in paths}
