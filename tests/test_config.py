import pytest

from eventx_jax import EventXError
from eventx_jax.config import load_settings, presets_folder


@pytest.mark.parametrize("path", sorted(presets_folder().glob("*.py")), ids=lambda path: path.stem)
def test_a_preset_loads_by_name_or_path(path):
    assert load_settings(path.stem) == load_settings(path)


def test_overrides_take_their_settings_type():
    settings = load_settings(
        "cec", {"train.epochs": "3", "train.learning_rate": "1", "model.rotary": "false", "data.path": "12"}
    )
    assert (settings.train.epochs, settings.train.learning_rate, settings.model.rotary, settings.data.path) == (
        3,
        1.0,
        False,
        "12",
    )


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("train.epoch", "3", "no such setting; there are .*train.epochs"),
        ("train.epochs", "many", "expected a value like"),
        ("train.epochs", "-1", r">= 0 - at `config\.train\.epochs`"),
        ("train.optimizer", "lion", r"'lion' - at `config\.train\.optimizer`"),
    ],
)
def test_a_bad_override_is_named(key, value, message):
    with pytest.raises(EventXError, match=message):
        load_settings("cec", {key: value})
