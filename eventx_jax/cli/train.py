"""Train a model. The same command resumes a stopped run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    add_run_arguments(parser, required=True)
    parser.epilog = "Change any setting with --config.SECTION.NAME=VALUE, such as --config.train.epochs=3."


def add_run_arguments(parser: ArgumentParser, required: bool) -> None:
    parser.add_argument("--config", required=required, help="a config file, or a preset's name such as cec or demo")
    parser.add_argument("--workdir", type=Path, help="the run's folder (default: runs/ and the config's name)")


def workdir(options: Namespace) -> Path:
    return options.workdir or Path("runs", Path(options.config).stem)


def run(options: Namespace) -> None:
    from eventx_jax.config import load_settings
    from eventx_jax.devices import reuse_memory

    settings = load_settings(options.config, options.overrides)
    reuse_memory()
    from eventx_jax.training.loop import train

    train(settings, workdir(options))
