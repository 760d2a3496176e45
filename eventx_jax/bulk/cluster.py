"""A job on Ray Data. Ray schedules it, and runs again whatever a lost worker had in hand."""

import logging
import os
import pickle
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

from eventx_jax.bulk.job import Job
from eventx_jax.document import Document
from eventx_jax.errors import EventXError, needing_extra
from eventx_jax.formats.notes import Notes
from eventx_jax.text.groups import grouped

GROUP_CHARACTERS = 100_000  # a second or two of a worker's time, and the most that its death can waste
FILES_PER_TASK = 256

Row = dict[str, Any]

log = logging.getLogger(__name__)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    """With "local", a Ray of this machine's own, which listens on loopback and calls nobody."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")  # or each job prints a false alarm about its own actors
    if address == "local":
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # on any system, this keeps Ray to loopback
    with needing_extra("ray"):
        import ray.data

    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))  # Ray reports a lost worker there, among the results
        options: dict[str, Any] = {}
        if address == "local":
            # Even with no dashboard and no reporting, this process would ask three clouds' metadata services who it is.
            node = ray._private.node.Node
            stack.callback(setattr, node, "start_api_server", node.start_api_server)
            node.start_api_server = lambda *_, **__: None
            options = {"include_dashboard": False, "resources": {"TPU": 0}}  # finding a TPU asks Google's
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **options)
        except (ConnectionError, ValueError) as error:
            raise EventXError(f"--ray {address}: no Ray cluster answers there ({error})") from None
        stack.callback(ray.shutdown)
        yield ray


def _read(row: Row, job: Job, folder: Path) -> Iterator[Row]:
    """Groups of documents, and last what the reader has to say."""
    os.chdir(folder)
    notes = Notes(keep_going=True, quiet=True)
    for group in grouped(replace(job, files=pickle.loads(row["files"])).documents(notes), GROUP_CHARACTERS):
        yield {"group": pickle.dumps((group, Notes()))}
    yield {"group": pickle.dumps(([], notes))}


class _Worker:
    def __init__(self, job: Job, cpus: int) -> None:
        os.environ["PJRT_NPROC"] = str(cpus)  # or XLA would start a thread for every core, in every worker
        self.extractor = job.load()

    def __call__(self, row: Row) -> Row:
        documents, notes = pickle.loads(row["group"])
        return {"group": pickle.dumps((self.extractor.extract(documents), notes))}


def _has_gpu() -> bool:
    import jax

    return jax.default_backend() == "gpu"


def extract_on_ray(job: Job, address: str, workers: int | None, notes: Notes) -> Generator[Document, None, None]:
    """In the order of the input. Every node must see the files and the model folder under the same paths."""
    import jax

    jax.config.update("jax_platforms", "cpu")  # or this process would claim the GPU memory that a worker needs
    job.check_loadable()  # better reported here than by every worker
    with _connected(address) as ray:
        yield from _extract(ray, job, workers, notes)


def _extract(ray: Any, job: Job, workers: int | None, notes: Notes) -> Iterator[Document]:
    resources = ray.cluster_resources()
    cpus, gpus = int(resources.get("CPU", 1)), int(resources.get("GPU", 0))
    # Ray also counts Apple's GPUs, and cards for which JAX lacks its plugin. The probe's process ends after one call.
    if gpus and not ray.get(ray.remote(num_cpus=0, num_gpus=1, max_calls=1)(_has_gpu).remote()):
        log.warning("JAX cannot use Ray's GPUs, so the job runs on CPUs; for NVIDIA's, pip install 'jax[cuda13]'")
        gpus = 0
    if workers and workers > (gpus or cpus):
        raise EventXError(f"--workers {workers}: Ray has only {gpus or cpus} {'GPU' if gpus else 'CPU'}(s)")
    workers = workers or gpus or cpus
    log.info("Extracting on Ray, with %d %s worker(s)", workers, "GPU" if gpus else "CPU")

    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.target_max_block_size = (
        GROUP_CHARACTERS  # bytes: each group is a block, so one file spreads over all workers
    )
    context.enable_progress_bars = context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)

    step = min(len(job.files) // workers + 1, FILES_PER_TASK)
    parts = [{"files": pickle.dumps(job.files[start : start + step])} for start in range(0, len(job.files), step)]
    settings = replace(job, files=[], model=job.model and job.model.resolve())
    each = min(max(cpus // workers, 1), 4)
    dataset = (
        ray.data.from_items(parts, override_num_blocks=len(parts))
        # The workers may hold every CPU, and reading is a hundredth of their work.
        .flat_map(
            _read, fn_args=(settings, Path.cwd()), num_cpus=0, compute=ray.data.TaskPoolStrategy(size=workers // 16 + 1)
        )
        .map(
            _Worker,
            fn_constructor_args=(settings, each),
            compute=ray.data.ActorPoolStrategy(size=workers),
            num_cpus=each,
            num_gpus=min(gpus, 1),
        )
    )
    try:
        for batch in dataset.iter_batches(batch_size=None, batch_format="pyarrow"):
            for documents, found in map(pickle.loads, batch["group"].to_pylist()):
                notes.add(found)
                yield from documents
    except ray.exceptions.RayError as error:
        raise EventXError(f"the job failed on Ray: {str(error).strip().splitlines()[-1]}") from None
