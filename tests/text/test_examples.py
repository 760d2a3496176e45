from hypothesis import given
from hypothesis import strategies as st

from eventx_jax import Document, Relation
from eventx_jax.layers.encoders.huggingface import load_encoder
from eventx_jax.text.examples import align, out_of_reach
from eventx_jax.text.schema import Schema
from eventx_jax.text.tokens import CharacterTokenizer
from eventx_jax.text.windows import Windower
from tests.samples import event, labelled, rich_documents


@given(document=st.text("ab12火起。🔥３", min_size=1, max_size=12).flatmap(labelled))
def test_gold_offsets_survive_word_pieces(encoder, document):
    (example,) = align(document, Windower(load_encoder(str(encoder))[1], 16, joins_sentences=True)(document.text))
    span = example.window.span
    assert {span(*each.trigger).bounds for each in example.events} == {each.trigger.bounds for each in document.events}
    assert {(span(*each).bounds, role) for each, role in example.arguments} == {
        (argument.bounds, argument.role) for each in document.events for argument in each.arguments
    }


def test_gold_outside_its_events_window_is_counted():
    text = "城东仓库起火。" + "啊" * 15 + "。两人受伤。"
    events = [event(text, "起火", arguments=[("place", "城东")]), event(text, "受伤", arguments=[("place", "城东")])]
    document = Document(text=text, events=events, relations=[Relation("Causal", 0, 1)])
    tokenizer = CharacterTokenizer.fit([text])
    assert out_of_reach([document], Windower(tokenizer, 16, True)) == {
        "triggers": (0, 2),
        "arguments": (1, 2),
        "relations": (1, 1),
    }
    assert out_of_reach([document], Windower(tokenizer, 32, True)) == {
        "triggers": (0, 2),
        "arguments": (0, 2),
        "relations": (0, 1),
    }


def test_the_schema_comes_from_the_data():
    assert Schema.from_documents(rich_documents()[1:3]) == Schema(
        ("injury", "灾害/意外-起火"), ("place", "victim"), ("Causal",), attributes=(("negated", True),)
    )
    schema = Schema.from_documents(rich_documents())
    assert (schema.several_types, schema.overlapping_arguments, schema.overlapping_triggers) == (True, True, False)
