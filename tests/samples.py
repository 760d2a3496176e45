"""Small documents, models and helpers that several tests share."""

import json
import string
import sys

import numpy as np
from hypothesis import strategies as st
from safetensors.numpy import save_file

from eventx_jax import Argument, Document, Event, Relation, Span
from eventx_jax.config import load_settings
from eventx_jax.formats.jsonl import to_line

TINY_MATCH = {
    "train.trigger_epochs": 1,
    "train.argument_epochs": 1,
    "train.epochs": 4,
    "train.precision": "float32",
    "model.window": 32,
    "train.batch_tokens": 64,
}
EVENTX = [sys.executable, "-m", "eventx_jax"]
AWKWARD = '火起仓库啊發，。！？a Z9３ﬁİ㈱℃…🔥\u200b\ufeff\r\n\t\u3000\u2028"<.\u0301'
awkward_texts = st.text(st.sampled_from(AWKWARD), max_size=120) | st.text(max_size=40)


def span(text, part, after=0):
    start = text.index(part, after)
    return Span(start, start + len(part), part)


def event(text, trigger, kind=None, arguments=(), negated=False):
    """`arguments` are (role, text) pairs."""
    found = [Argument(*span(text, part).bounds, part, role) for role, part in arguments]
    found.sort(key=lambda each: (each.start, each.end, each.role))
    return Event(trigger=span(text, trigger), type=kind, negated=negated, arguments=found)


def rich_documents(ending="。"):
    """Everything that the span network can express and the paper's model cannot."""
    sale = f"甲公司收购乙厂股权{ending}"
    fire = f"城东仓库起火{ending}两人受伤{ending}"
    calm = f"现场未发生爆炸{ending}"
    self_help = f"老王自救{ending}"
    toll = f"伤亡200812人{ending}"
    return [
        Document(
            text=sale,
            events=[
                event(sale, "收购", "B-test", [("buyer", "甲公司"), ("target", "乙厂")]),
                event(sale, "收购", "股份/转让-股权", [("buyer", "甲公司"), ("stake", "乙厂股权"), ("issuer", "乙厂")]),
            ],
        ),
        Document(
            text=fire,
            events=[
                event(fire, "起火", "灾害/意外-起火", [("place", "城东")]),
                event(fire, "受伤", "injury", [("place", "城东"), ("victim", "两人")]),
            ],
            relations=[Relation("Causal", 0, 1)],
        ),
        Document(text=calm, events=[event(calm, "爆炸", "灾害/意外-起火", negated=True)]),
        Document(text=self_help, events=[event(self_help, "自救", "rescue", [("helper", "老王"), ("victim", "老王")])]),
        # The encoder reads 200812 as one piece.
        Document(text=toll, events=[event(toll, "伤亡", "injury", [("victim", "12人")])]),
        Document(text=f"天气很好{ending}"),
    ]


def without_scores(document):
    record = document.to_dict()
    arguments = [argument for each in record["events"] for argument in each["arguments"]]
    for item in record["events"] + arguments + record.get("relations", []):
        item.pop("score", None)
    return record


def gist(document):
    return [(each.trigger.text, [(one.role, one.text) for one in each.arguments]) for each in document.events]


def write_jsonl(path, documents):
    path.write_bytes(b"".join(map(to_line, documents)))
    return path


def train_on(folder, config, train, dev, overrides):
    from eventx_jax.training.loop import train as run

    paths = {
        "data.path": write_jsonl(folder / "train.jsonl", train),
        "data.dev_path": write_jsonl(folder / "dev.jsonl", dev),
    }
    overrides = overrides | {"data.corpus": ""} | {key: str(path) for key, path in paths.items()}
    return run(load_settings(config, overrides), folder / "run")


def tiny_arguments(folder):
    """The arguments of `eventx train` for a run of a few seconds."""
    path = write_jsonl(folder / "data.jsonl", rich_documents() + rich_documents(ending="！"))
    overrides = TINY_MATCH | {"data.corpus": "", "data.path": path, "data.dev_share": 0.3}
    return ["train", "--config", "demo", *(f"--config.{key}={value}" for key, value in overrides.items())]


def tiny_encoder(folder, width=32):
    """A random one-layer BERT in Hugging Face's layout, with the old names for LayerNorm's weights."""
    characters = {character for ending in "。！" for each in rich_documents(ending) for character in each.text}
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "200812", *sorted(characters | set(string.ascii_lowercase))]
    pieces += [f"##{each}" for each in string.ascii_lowercase + string.digits]
    (folder / "vocab.txt").write_text("\n".join(pieces), encoding="utf-8")
    config = {"model_type": "bert", "vocab_size": len(pieces), "hidden_size": width, "num_hidden_layers": 1}
    config |= {"num_attention_heads": 2, "intermediate_size": width, "max_position_embeddings": 64}
    (folder / "config.json").write_text(json.dumps(config))

    rng = np.random.default_rng(0)
    tables = {"word": len(pieces), "position": 64, "token_type": 2}
    weights = {f"embeddings.{name}_embeddings.weight": rng.normal(0, 1, (size, width)) for name, size in tables.items()}
    layer = "encoder.layer.0."
    for name in (
        "attention.self.query",
        "attention.self.key",
        "attention.self.value",
        "attention.output.dense",
        "intermediate.dense",
        "output.dense",
    ):
        weights |= {f"{layer}{name}.weight": rng.normal(0, 0.1, (width, width)), f"{layer}{name}.bias": np.zeros(width)}
    for name in ("embeddings", f"{layer}attention.output", f"{layer}output"):
        weights |= {f"{name}.LayerNorm.gamma": np.ones(width), f"{name}.LayerNorm.beta": np.zeros(width)}
    save_file({f"bert.{name}": each.astype(np.float32) for name, each in weights.items()}, folder / "model.safetensors")
    return folder


@st.composite
def labelled(draw, text, name=None):
    """Any events and relations over `text`, drawn from few enough choices that two draws often agree."""

    def any_span():
        start = draw(st.integers(0, len(text) - 1))
        end = draw(st.integers(start + 1, min(start + 2, len(text))))
        return Span(start, end, text[start:end])

    def any_argument():
        chosen = any_span()
        return Argument(
            *chosen.bounds, chosen.text, draw(st.sampled_from(["Time", "对象"])), shared=draw(st.booleans())
        )

    events = [
        Event(
            trigger=any_span(),
            type=draw(st.sampled_from([None, "B-test", "灾害/意外-起火"])),
            negated=draw(st.booleans()),
            score=draw(st.sampled_from([None, 0.25, 0.9871])),
            arguments=[any_argument() for _ in range(draw(st.integers(0, 3)))],
        )
        for _ in range(draw(st.integers(0, 4)))
    ]
    ends = st.integers(0, max(len(events) - 1, 0))
    relations = st.lists(
        st.builds(Relation, st.sampled_from(["Causal", "Accompany"]), ends, ends, st.none()), max_size=4
    )
    return Document(id=name, text=text, events=events, relations=draw(relations) if events else [])
