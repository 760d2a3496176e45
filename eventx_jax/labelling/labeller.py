"""Ask for the answers that the cache lacks, and make documents of them all."""

import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Any

from msgspec.structs import replace
from tqdm import tqdm

from eventx_jax.document import Document
from eventx_jax.formats.notes import Notes
from eventx_jax.labelling.answers import Answer, Failure, Outage, Rejection
from eventx_jax.labelling.cache import Cache
from eventx_jax.labelling.choosing import Task
from eventx_jax.labelling.client import Client
from eventx_jax.labelling.placing import place
from eventx_jax.labelling.prompt import Prompt

# Without `store`, OpenAI may keep the texts, as the project's settings there say.
DEFAULT_OPTIONS = {"max_completion_tokens": 4096, "store": False}
MOST_FAILURES_IN_A_ROW = 10

log = logging.getLogger(__name__)


class Labeller:
    """`options` are further keys of each request. One that is None is not sent."""

    def __init__(self, client: Client, model: str, prompt: Prompt, options: dict[str, Any]) -> None:
        self.client, self.prompt, self.cache = client, prompt, Cache(client.address)
        settings = {"model": model, "response_format": prompt.response_format, **DEFAULT_OPTIONS, **options}
        self._settings = {name: value for name, value in settings.items() if value is not None}
        self.answers: dict[str, Answer] = {}  # by a piece's text
        self.failures: dict[str, Failure] = {}
        self.why_stopped: str | None = None
        self.guessed_triggers = 0
        self._failures_in_a_row = 0

    def request(self, text: str) -> dict[str, Any]:
        return self._settings | {"messages": self.prompt.messages(text)}

    def recall(self, tasks: Iterable[Task]) -> list[str]:
        """Take what answers the cache has. Returns the texts that still need one, each once."""
        unanswered = []
        for text in dict.fromkeys(piece.text for task in tasks for piece in task.pieces):
            if answer := self.cache.get(self.request(text)):
                self.answers[text] = answer
            else:
                unanswered.append(text)
        return unanswered

    def ask(self, texts: list[str], parallel: int) -> None:
        self.cache.prepare()
        waiting = iter(texts)
        running: dict[Future[Answer], str] = {}
        progress = tqdm(total=len(texts), unit=" requests", delay=2, leave=False, disable=None)
        with ThreadPoolExecutor(parallel) as pool, progress:
            try:
                while True:
                    room = 0 if self.why_stopped else parallel - len(running)
                    running |= {pool.submit(self._ask_and_keep, text): text for text in islice(waiting, room)}
                    if not running:
                        return
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        self._record(running.pop(future), future)
                        progress.update()
            except KeyboardInterrupt:
                log.warning("Waiting for the requests under way, so that they need not be paid for again")
                raise

    def _ask_and_keep(self, text: str) -> Answer:
        request = self.request(text)
        answer = self.client.ask(request)
        self.cache.put(request, answer)
        return answer

    def _record(self, text: str, future: Future[Answer]) -> None:
        try:
            self.answers[text] = future.result()
            self._failures_in_a_row = 0
        except Rejection as failure:
            self.why_stopped = str(failure)
        except Failure as failure:
            self.failures[text] = failure
            # Once the setup is known to work, texts that always fail must not keep a resumed job from the rest.
            if isinstance(failure, Outage) or not self.answers:
                self._failures_in_a_row += 1
            if self._failures_in_a_row == MOST_FAILURES_IN_A_ROW:
                self.why_stopped = f"{MOST_FAILURES_IN_A_ROW} requests in a row failed"

    def problems(self, tasks: Iterable[Task]) -> Iterator[str]:
        """A line for each text of which a request failed."""
        for task in tasks:
            failures = [self.failures[piece.text] for piece in task.pieces if piece.text in self.failures]
            if failures:
                yield f"{task.place}: {failures[0]}"

    def is_answered(self, task: Task) -> bool:
        return all(piece.text in self.answers for piece in task.pieces)

    def documents(self, tasks: Iterable[Task], notes: Notes) -> Iterator[Document]:
        """Those of which every piece has an answer."""
        for task in filter(self.is_answered, tasks):
            events, any_quoted = [], False
            for start, text in task.pieces:
                quoted = self.answers[text].events
                placed = place(quoted, text, self.prompt.schema, start)
                events += placed.events
                any_quoted |= bool(quoted)
                self.guessed_triggers += len(placed.guesses)
                for kind, words in placed.losses:
                    notes.lose(kind, f"{task.place} ({words[:40]!r})")
            if any_quoted and not events:  # it would teach that the text has none
                notes.lose("texts of whose events none could be kept", task.place)
            else:
                yield replace(task.document, events=events, relations=[])
