import shutil

import pytest

import eventx_jax as ex


@pytest.fixture
def folder(demo_run, tmp_path):
    return shutil.copytree(demo_run / "model", tmp_path / "model")


def test_holds_json_and_safetensors_alone(folder):
    assert sorted(path.name for path in folder.iterdir()) == ["model.json", "vocabulary.json", "weights.safetensors"]


@pytest.mark.parametrize("name", ["model.json", "vocabulary.json", "weights.safetensors"])
def test_a_cut_file_is_a_clear_error(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(ex.EventXError, match="damaged"):
        ex.load(folder)


def test_files_of_different_models_do_not_mix(folder):
    (folder / "vocabulary.json").write_text('["a"]')
    with pytest.raises(ex.EventXError, match="does not fit"):
        ex.load(folder)


def test_a_later_format_asks_for_an_upgrade(folder):
    (folder / "model.json").write_text('{"format_version": 99}')
    with pytest.raises(ex.EventXError, match="format 99, which needs a newer EventX"):
        ex.load(folder)
