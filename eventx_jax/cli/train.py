"""Train a model. The same command resumes a stopped run."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    add_run_arguments(parser, required=True)
    hosts = parser.add_argument_group("several hosts, which share the run's folder")
    hosts.add_argument("--coordinator", metavar="HOST:PORT", help="where process 0 listens")
    hosts.add_argument("--processes", type=int, metavar="N", help="how many there are")
    hosts.add_argument("--process-id", type=int, metavar="I", help="which this is, from 0")
    hosts.add_argument(
        "--distributed", action="store_true", help="have JAX find those out, under Slurm or on a TPU pod"
    )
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
    if options.distributed or (options.coordinator, options.processes, options.process_id) != (None, None, None):
        from eventx_jax.training import hosts

        hosts.join(options.coordinator, options.processes, options.process_id)
        logging.getLogger("eventx_jax").setLevel(logging.INFO if hosts.is_leader() else logging.WARNING)
    from eventx_jax.training.loop import train

    train(settings, workdir(options))
