"""The `eventx` command. Each subcommand imports its heavy parts when it runs, so that `--help` is instant."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence

from eventx_jax.cli import evaluate, extract, train
from eventx_jax.errors import EventXError

COMMANDS = {"extract": extract, "train": train, "eval": evaluate}
OVERRIDE = "--config."


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="eventx", description="Find what happened in a text, to whom, when, where and why."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        module.add_arguments(
            commands.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        )
    plain, overrides = _split_overrides(sys.argv[1:] if arguments is None else arguments)
    options = parser.parse_args(plain)
    if overrides and not getattr(options, "config", None):
        parser.error(f"{OVERRIDE}{next(iter(overrides))} needs --config")
    options.overrides = overrides
    _set_up_output()
    try:
        COMMANDS[options.command].run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (EventXError, OSError) as error:
        print(f"eventx: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("eventx: stopped" + "; the same command resumes the run" * (options.command == "train"), file=sys.stderr)
        return 130
    return 0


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
