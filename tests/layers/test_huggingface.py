import json
import shlex
import shutil
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from eventx_jax import EventXError
from eventx_jax.layers.encoders.huggingface import load_encoder


@pytest.fixture
def folder(encoder, tmp_path):
    return shutil.copytree(encoder, tmp_path / "encoder")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model_type": "gpt2"}, "architecture is 'gpt2'"),
        ({"position_embedding_type": "relative_key"}, "position_embedding_type is 'relative_key'"),
        ({"hidden_act": "relu"}, "hidden_act is 'relu'"),
        ({"num_hidden_layers": 2}, "lacks 16 weights"),
        ({"intermediate_size": 5}, "does not fit config.json"),
    ],
)
def test_unsupported_configs_are_errors(folder, change, message):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(EventXError, match=message):
        load_encoder(str(folder))


def test_an_unmapped_weight_is_an_error(folder):
    path = folder / "model.safetensors"
    save_file(load_file(path) | {"bert.encoder.layer.0.adapter.weight": np.zeros(2, np.float32)}, path)
    with pytest.raises(EventXError, match=r"adapter\.weight belongs to no part"):
        load_encoder(str(folder))


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_half_precision_checkpoints_load(folder, dtype):
    path = folder / "model.safetensors"
    expected = load_encoder(str(folder))[2]["encoder/words"]
    save_file({name: each.astype(dtype) for name, each in load_file(path).items()}, path)
    np.testing.assert_allclose(load_encoder(str(folder))[2]["encoder/words"], expected, rtol=0.01, atol=1e-4)


@pytest.fixture
def sharded(folder):
    tensors = load_file(folder / "model.safetensors")
    (folder / "model.safetensors").unlink()
    places = {name: f"part-{number % 3}.safetensors" for number, name in enumerate(tensors)}
    for shard in set(places.values()):
        save_file({name: each for name, each in tensors.items() if places[name] == shard}, folder / shard)
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": places}))
    return folder


def assert_same_encoder(name, expected_folder):
    shape, tokenizer, weights = load_encoder(str(name))
    expected_shape, expected_tokenizer, expected_weights = load_encoder(str(expected_folder))
    assert shape == expected_shape
    np.testing.assert_equal(tokenizer("仓库起火 ab").ids, expected_tokenizer("仓库起火 ab").ids)
    assert weights.keys() == expected_weights.keys()
    for key, each in weights.items():
        np.testing.assert_array_equal(each, expected_weights[key])


def test_shards_load_and_a_missing_one_is_named(sharded, encoder):
    assert_same_encoder(sharded, encoder)
    (sharded / "part-1.safetensors").unlink()
    with pytest.raises(EventXError, match=r"names part-1\.safetensors, which is not in its folder"):
        load_encoder(str(sharded))


def test_a_download_fetches_the_shards_and_no_other_weights(sharded, encoder, tmp_path, monkeypatch):
    (sharded / "other.safetensors").touch()
    snapshot = tmp_path / "snapshot"
    snapshot.mkdir()

    def download(name, allow_patterns):
        for pattern in allow_patterns:
            for file in sharded.glob(pattern):
                shutil.copy(file, snapshot)
        return str(snapshot)

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    assert_same_encoder("someone/sharded", encoder)
    assert not (snapshot / "other.safetensors").exists()


def test_a_failed_download_names_the_mirror_setting(monkeypatch):
    def download(name, allow_patterns):
        raise OSError("no route")

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    with pytest.raises(EventXError, match=r"\(no route\).*HF_ENDPOINT"):
        load_encoder("someone/absent")


def test_a_folder_without_safetensors_names_the_file(folder):
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(EventXError, match=r"has no model\.safetensors.*pytorch_model\.bin.*\npython -c"):
        load_encoder(str(folder))


def test_the_command_in_the_error_converts_pytorch_weights(folder, encoder, tmp_path, monkeypatch):
    torch = pytest.importorskip("torch")
    pytest.importorskip("transformers")
    folder = folder.rename(tmp_path / "my encoder")
    tensors = {name: torch.from_numpy(each) for name, each in load_file(folder / "model.safetensors").items()}
    torch.save(tensors, folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    with pytest.raises(EventXError) as refusal:
        load_encoder(str(folder))
    _, *arguments = shlex.split(str(refusal.value).splitlines()[-1])
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    subprocess.run([sys.executable, *arguments], cwd=tmp_path, check=True)
    assert_same_encoder(tmp_path / "converted", encoder)
