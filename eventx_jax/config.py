"""How config files and overrides are read. A config file imports all that it needs from here."""

import ast
import runpy
from collections.abc import Mapping
from pathlib import Path

import msgspec
from ml_collections import ConfigDict

from eventx_jax.errors import EventXError
from eventx_jax.models.kinds import (
    BaselineSettings,
    IncidentSettings,
    MatchSettings,
    ModelSettings,
    NounSettings,
    SpanSettings,
)
from eventx_jax.settings import DataSet, DataSettings, DistillSettings, Settings, TrainSettings

__all__ = [
    "BaselineSettings",
    "DataSet",
    "DataSettings",
    "DistillSettings",
    "IncidentSettings",
    "MatchSettings",
    "NounSettings",
    "RunSettings",
    "SpanSettings",
    "TrainSettings",
    "load_settings",
    "new_config",
    "presets_folder",
]


class RunSettings(Settings, frozen=True):
    data: DataSettings
    model: ModelSettings
    train: TrainSettings
    distill: DistillSettings = DistillSettings()


def new_config(
    data: DataSettings, model: ModelSettings, train: TrainSettings, distill: DistillSettings | None = None
) -> ConfigDict:
    """What a config file's `get_config()` returns."""
    return ConfigDict(msgspec.to_builtins(RunSettings(data, model, train, distill or DistillSettings()))).lock()


def presets_folder() -> Path:
    """`configs/`: inside the package when installed from a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "presets" if (package / "presets").is_dir() else package.parent / "configs"


def _read_config(name: str | Path) -> ConfigDict:
    presets = {path.stem: path for path in presets_folder().glob("*.py")}
    path = Path(name) if Path(name).is_file() else presets.get(str(name))
    if path is None:
        raise EventXError(f"{name}: no such config file; the presets are {', '.join(sorted(presets))}")
    try:
        return runpy.run_path(str(path))["get_config"]()
    except Exception as error:
        raise EventXError(f"{path}: could not call get_config(): {error!r}") from error


def load_settings(
    name: str | Path, overrides: Mapping[str, object] | None = None, stored: RunSettings | None = None
) -> RunSettings:
    """Read a config file or a preset, unless a run's `stored` settings stand in for it.

    Overrides look like `{"train.epochs": "3"}`.
    """
    config = new_config(stored.data, stored.model, stored.train, stored.distill) if stored else _read_config(name)
    for key, value in (overrides or {}).items():
        _override(config, key, value)
    try:
        return msgspec.convert(config.to_dict(), RunSettings)
    except msgspec.ValidationError as error:
        raise EventXError(f"{name}: {str(error).replace('$.', 'config.')}") from None


def _override(config: ConfigDict, key: str, value: object) -> None:
    section, _, name = key.partition(".")
    if section not in config or name not in config[section]:
        known = [f"{section}.{name}" for name in config[section]] if section in config else list(config)
        raise EventXError(f"config.{key}: no such setting; there are {', '.join(known)}")
    current = config[section][name]
    try:
        if isinstance(value, str) and not isinstance(current, str):
            value = ast.literal_eval(value.capitalize() if isinstance(current, bool) else value)
        if isinstance(current, tuple) and isinstance(value, list):
            value = tuple(value)
        config[section][name] = value
    except (SyntaxError, TypeError, ValueError):
        raise EventXError(f"config.{key}: expected a value like {current!r}, got {value!r}") from None
