"""Time the whole `eventx extract` command beside BERT on PyTorch: python -m benchmarks.shipped NEWS"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median

import eventx_jax as ex
from eventx_jax.formats.jsonl import to_line
from eventx_jax.render.terminal import table

SENTENCE = "昨晚，城东一仓库起火，2人受伤。"
PEER_CHARACTERS = 10_000  # BERT is timed warm, on a sample, without its start-up


def take(documents: list[ex.Document], characters: int) -> list[ex.Document]:
    taken = []
    for document in cycle(documents):
        taken.append(document)
        if (characters := characters - len(document.text)) <= 0:
            break
    return taken


def length(documents: list[ex.Document]) -> int:
    return sum(len(document.text) for document in documents)


def command(*arguments: str | Path) -> tuple[float, float]:
    """Seconds and peak gigabytes of one `eventx extract`."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [Path(sys.executable).with_name("eventx"), "extract", *arguments], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("eventx extract failed")
    return time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def bert(precision: str, sample: list[ex.Document]) -> Callable[[], object]:
    from eventx_jax.config import SpanSettings, load_settings
    from eventx_jax.encoding.windows import Windower
    from eventx_jax.networks.pretrained import load_encoder

    from .torch_span import SpanPeer

    settings = load_settings("cec_bert")
    assert isinstance(settings.model, SpanSettings)
    # A sentence at a time is the faster way to run it, as its attention is shorter.
    windower = Windower(load_encoder(settings.model.encoder)[1], settings.model.window, joins_sentences=False)
    peer = SpanPeer(windower, settings.model, settings.train, precision, training=False)
    peer.pipe(sample[:2])
    return lambda: peer.pipe(sample)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", help="a file or folder of Chinese texts, repeated as needed")
    parser.add_argument("--model", help="default: the shipped model")
    parser.add_argument("--characters", type=int, default=1_000_000)
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--tenfold", action="store_true", help="also run once on ten times the input")
    options = parser.parse_args()
    model = ["--model", options.model] if options.model else []
    news = list(ex.read(options.news, labelled=False))
    rows = []

    def add(name: str, seconds: float, characters: int = 0, peak: float = 0) -> None:
        rows.append(
            [
                name,
                f"{seconds:.4g}",
                f"{characters / seconds:,.0f}" if characters else "",
                f"{peak:.2f}" if peak else "",
            ]
        )

    with tempfile.TemporaryDirectory() as scratch:

        def bulk(characters: int) -> tuple[list[str | Path], int]:
            documents, path = take(news, characters), Path(scratch, f"{characters}.jsonl")
            with path.open("wb") as stream:
                stream.writelines(map(to_line, documents))
            return [*model, path, "-o", Path(scratch, "out.jsonl")], length(documents)

        # Memory is measured before PyTorch is loaded, since a child's peak starts from its parent's size.
        arguments, size = bulk(options.characters)
        command(*arguments)
        peak = command(*arguments)[1]
        if options.tenfold:
            large, large_size = bulk(10 * options.characters)
            seconds, large_peak = command(*large)
            add("eventx extract, tenfold", seconds, large_size, large_peak)
        add("one sentence, new process", median([command(*model, "--text", SENTENCE)[0] for _ in range(6)][1:]))
        extractor = ex.load(options.model)
        add("one sentence, in process", median(timeit.repeat(lambda: extractor(SENTENCE), number=1, repeat=300)))

        from eventx_jax.devices import reuse_memory

        reuse_memory()
        sample = take(news, PEER_CHARACTERS)
        work = {f"BERT, PyTorch {precision}": bert(precision, sample) for precision in ("float32", "bfloat16")}
        turns = [
            [command(*arguments)[0], *(timeit.timeit(each, number=1) for each in work.values())]
            for _ in range(options.passes)
        ]

    ours, *theirs = map(median, zip(*turns, strict=True))
    add("eventx extract", ours, size, peak)
    for name, seconds in zip(work, theirs, strict=True):
        add(name, seconds, length(sample))
    print(table(["", "seconds", "chars/s", "peak GB"], rows, numeric=["seconds", "chars/s", "peak GB"]))
    print(f"{size / ours / (length(sample) / min(theirs)):.1f} times BERT at its faster precision")


if __name__ == "__main__":
    main()
