"""Time a shipped incident model, from articles to rows: python -m benchmarks.incidents NEWS"""

import argparse
import tempfile
from pathlib import Path

import eventx_jax as ex
from eventx_jax.models.folder import SHIPPED_INCIDENTS
from eventx_jax.text.language import language_of

from . import turns
from .commands import timed
from .inputs import ladder
from .models import Model
from .tables import markdown
from .worker import EVENTX_SIDE, working

MODELS = {
    "chinese": Model("incidents", 10_000_000, peer="cec_bert", sample=1_000_000),
    "english": Model("incidents", 10_000_000, peer="timebank_bert", sample=2_000_000, english=True),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", help="a file or folder of ordinary news in one language, repeated as needed")
    parser.add_argument("--largest", type=int, default=10_000_000, help="leave out inputs of more characters")
    parser.add_argument("--passes", type=int, default=3, help="of each side")
    options = parser.parse_args()
    texts = list(ex.read(options.news, labelled=False))
    model = MODELS[language_of([each.text for each in texts])]
    folder = SHIPPED_INCIDENTS[model.language]
    with tempfile.TemporaryDirectory() as scratch:
        rates = turns.rates(model, folder, "incidents", texts, options.passes, Path(scratch))
        print(markdown(turns.HEADERS, turns.compared(model.language, "incidents", rates)), flush=True)

        inputs = ladder(texts, options.largest, Path(scratch))
        with working(EVENTX_SIDE, model.preset, folder) as ask:
            for each in inputs[:-1]:  # to compile
                ask("incidents", each.path)
            calls = [ask("incidents", each.path) for each in inputs]
        commands = [timed("incidents", each.path) for each in inputs]
    rows = [
        [name, *(f"{each.seconds:.3g}" for each in timings), f"{timings[-2].peak:.1f} → {timings[-1].peak:.1f}"]
        for name, timings in (("`ex.incidents`", calls), ("`eventx incidents`", commands))
    ]
    print(markdown(["Seconds", *(each.name for each in inputs), "Peak GB"], rows))


if __name__ == "__main__":
    main()
