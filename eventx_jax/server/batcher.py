"""Gather the requests that are waiting into one call of the model."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from eventx_jax.document import Document
from eventx_jax.formats.jsonl import to_json
from eventx_jax.text.groups import cost


class Overloaded(Exception):
    """The queue is full."""


@dataclass(frozen=True, eq=False)
class _Job:
    documents: Sequence[Document]
    size: int
    reply: Future[list[bytes]]


class Lane:
    """A queue of at most `room` characters, and threads that take up to `batch` of them at a time.

    Nothing waits for company: a batch is whatever arrived while the last one ran.
    """

    def __init__(
        self, extract: Callable[[Sequence[Document]], list[Document]], threads: int, batch: int, room: int
    ) -> None:
        self._extract, self._batch, self._room = extract, batch, room
        self._jobs: deque[_Job] = deque()
        self._changed = threading.Condition()
        self.waiting = 0  # characters
        for _ in range(threads):
            threading.Thread(target=self._work, daemon=True).start()

    def submit(self, documents: Sequence[Document]) -> Future[list[bytes]]:
        """Each result as JSON. Cancelling the future takes the job out of the queue, unless it has begun."""
        job = _Job(documents, cost(documents), Future())
        with self._changed:
            if self._jobs and self.waiting + job.size > self._room:
                raise Overloaded
            self._jobs.append(job)
            self.waiting += job.size
            self._changed.notify()
        job.reply.add_done_callback(lambda _: self._drop_if_cancelled(job))
        return job.reply

    def _drop_if_cancelled(self, job: _Job) -> None:
        if not job.reply.cancelled():
            return
        with self._changed:
            if job in self._jobs:
                self._jobs.remove(job)
                self.waiting -= job.size

    def _take(self) -> list[_Job]:
        with self._changed:
            self._changed.wait_for(lambda: self._jobs)
            jobs, size = [], 0
            while self._jobs and (not size or size + self._jobs[0].size <= self._batch):
                jobs.append(self._jobs.popleft())
                size += jobs[-1].size
            self.waiting -= size
        return [job for job in jobs if job.reply.set_running_or_notify_cancel()]

    def _work(self) -> None:
        while True:
            self._run(self._take())

    def _run(self, jobs: list[_Job]) -> None:
        try:
            results = iter(self._extract([document for job in jobs for document in job.documents]))
            replies = [[to_json(next(results).to_dict()) for _ in job.documents] for job in jobs]
        except Exception as error:
            # One text that breaks the model must not fail the others in its batch.
            for job in jobs:
                if len(jobs) > 1:
                    self._run([job])
                else:
                    job.reply.set_exception(error)
        else:
            for job, reply in zip(jobs, replies, strict=True):
                job.reply.set_result(reply)
