"""Parity with transformers, stage by stage."""

import shutil

import jax.numpy as jnp
import numpy as np
import pytest

from eventx_jax.layers.encoders.bert import Bert
from eventx_jax.layers.encoders.huggingface import load_encoder
from eventx_jax.layers.weights import nested
from eventx_jax.text.batches import to_batch
from eventx_jax.text.windows import Windower

torch = pytest.importorskip("torch", reason="needs the benchmark extra")
transformers = pytest.importorskip("transformers", reason="needs the benchmark extra")


def assert_parity(name, texts, tolerance):
    shape, tokenizer, weights = load_encoder(str(name))
    windows = [window for text in texts for window in Windower(tokenizer, 48, joins_sentences=True)(text)]
    batch = to_batch(windows, [range(len(windows))], (1, 64))
    variables = nested({key.removeprefix("encoder/"): each for key, each in weights.items()})
    _, captured = Bert(shape, 0.0, jnp.float32).apply(variables, *batch.inputs[:3], capture_intermediates=True)
    stages = ["embedding_norm", *(f"layer{number}" for number in range(shape.layers))]
    reference = transformers.AutoModel.from_pretrained(name).eval()
    for window, place in zip(windows, batch.places, strict=True):
        with torch.no_grad():
            expected = reference(torch.tensor(window.ids[None]).long(), output_hidden_states=True).hidden_states
        for stage, states in zip(stages, expected, strict=True):
            got = captured["intermediates"][stage]["__call__"][0][0, place.offset :][: len(window)]
            np.testing.assert_allclose(got, states[0].numpy(), atol=tolerance, err_msg=stage)
    return windows


@pytest.mark.parametrize("family", ["Bert", "Roberta", "XLMRoberta"])
def test_random_models(family, encoder, tmp_path):
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 24}
    config = getattr(transformers, f"{family}Config")(vocab_size=200, **sizes)
    model = getattr(transformers, f"{family}ForMaskedLM")(config)
    for weight in model.parameters():
        torch.nn.init.normal_(weight, std=0.5)
    model.save_pretrained(tmp_path)
    shutil.copy(encoder / "vocab.txt", tmp_path)
    assert_parity(tmp_path, ["城东仓库起火。", "两人受伤 abc"], 2e-5)


@pytest.mark.usefixtures("data")
@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("google-bert/bert-base-chinese", ["2008年，城东一仓库起火。", "两人受伤"]),
        ("FacebookAI/roberta-base", ["Heparin-induced thrombocytopenia was seen. It passed.", "The bridge collapsed"]),
    ],
)
def test_published_models(name, texts):
    windows = assert_parity(name, texts, 2e-4)
    reference = transformers.AutoTokenizer.from_pretrained(name)
    assert [window.ids.tolist() for window in windows] == [reference(text).input_ids for text in texts]
