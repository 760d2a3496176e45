import subprocess
import sys

# In a process of its own, since pytest's handlers would hide what reaches standard error.
SCRIPT = """
import logging
from eventx_jax import Argument, Document, Event, Span
from eventx_jax.times.phrases import with_time_values

arguments = [Argument(0, 2, "昨天", "Time"), Argument(3, 9, "每年这个时候", "Time")]
event = Event(trigger=Span(9, 11, "起火"), arguments=arguments)
dated = with_time_values(Document(text="昨天，每年这个时候起火", events=[event], fields={"date": "2024-01-02"}))
print([each.value is not None for each in dated.events[0].arguments], logging.getLogger().handlers)
"""


def test_a_phrase_that_cannot_be_read_is_not_logged():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, encoding="utf-8")
    assert (done.stdout, done.stderr) == ("[True, False] []\n", "")
