import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from eventx_jax import EventXError
from eventx_jax.networks.pretrained import load_encoder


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


def test_a_folder_without_safetensors_names_the_file(folder):
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(EventXError, match=r"has no model\.safetensors"):
        load_encoder(str(folder))
