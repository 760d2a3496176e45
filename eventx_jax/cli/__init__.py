"""The `eventx` command. Each subcommand imports its heavy parts when it runs, so that `--help` is instant."""

import argparse
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence

from eventx_jax.cli import check, convert, evaluate, extract, fetch, incidents, label, serve, train
from eventx_jax.errors import EventXError, Terminated
from eventx_jax.render.terminal import plain as plain_text

COMMANDS = {
    "incidents": incidents,
    "extract": extract,
    "label": label,
    "train": train,
    "eval": evaluate,
    "convert": convert,
    "check": check,
    "serve": serve,
    "fetch": fetch,
}
OVERRIDE = "--config."


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="eventx", description="Find what happened in a text, to whom, when, where and why."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        module.add_arguments(
            commands.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        )
    plain, overrides = _split_overrides(arguments)
    options = parser.parse_args(plain)
    if overrides and not getattr(options, "config", None):
        parser.error(f"{OVERRIDE}{next(iter(overrides))} needs --config")
    options.overrides = overrides
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(sys.argv[1:] if arguments is None else arguments)
    _set_up_output()
    gc.set_threshold(20_000)  # at the default 700, looking for cycles takes a sixth of the start-up
    try:
        COMMANDS[options.command].run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (EventXError, OSError) as error:
        print("eventx: " + "\n".join(map(plain_text, str(error).split("\n"))), file=sys.stderr)
        return 1
    except Terminated:
        print("eventx: saved and stopped; the same command resumes the run", file=sys.stderr)
        return 143
    except KeyboardInterrupt:
        advice = "; the same command resumes the run" if options.command in ("train", "label") else ""
        print(f"eventx: stopped{advice}", file=sys.stderr)
        return 130
    return 0


def run() -> int:
    """As a whole process."""
    status = main()
    gc.freeze()  # or Python would spend time on collecting JAX's modules as it exits
    return status


def _split_overrides(arguments: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    plain, overrides = [], {}
    remaining = iter(arguments)
    for argument in remaining:
        if argument.startswith(OVERRIDE):
            key, equals, value = argument.removeprefix(OVERRIDE).partition("=")
            overrides[key] = value if equals else next(remaining, "")
        else:
            plain.append(argument)
    return plain, overrides


def _set_up_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    log = logging.getLogger("eventx_jax")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
