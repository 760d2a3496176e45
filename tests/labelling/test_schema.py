import json
import re

import pytest

from eventx_jax.errors import EventXError
from eventx_jax.labelling.answers import parse_answer
from eventx_jax.labelling.placing import place
from eventx_jax.labelling.prompt import Prompt
from eventx_jax.labelling.schema import read_schema

SMALLEST = '[types.cut]\ndescription = "Jobs go"\n'
EXAMPLE = SMALLEST + '[[examples]]\ntext = "It cut pay, and cut jobs."\n[[examples.events]]\ntype = "cut"\n'


def prompt_of(path, content):
    path.write_text(content, encoding="utf-8-sig")
    return Prompt(read_schema(path))


def objects_in(shape):
    if isinstance(shape, dict):
        if shape.get("type") == "object":
            yield shape
        for inner in shape.values():
            yield from objects_in(inner)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "missing required field `types`"),
        ("[types.收购]", 'needs quotes, as in [types."收购"]'),
        (SMALLEST + 'role.who = "x"', "[types.cut]: Object contains unknown field `role`"),
        (SMALLEST + 'roles." who" = "x"', "white space"),
        (SMALLEST + '[attributes.score]\ndescription = "x"', "rename it"),
        (SMALLEST + '[attributes.negated]\ndescription = "x"\nvalues.no = "x"', "takes no values"),
        (EXAMPLE + 'trigger = "axed"', "example 1 has events whose trigger is not in the text: 'axed'"),
        (EXAMPLE + 'trigger = "cut"', "example 1 has 'cut' more than once"),
    ],
)
def test_a_bad_schema_is_explained(schema_file, content, message):
    with pytest.raises(EventXError, match=re.escape(message)):
        prompt_of(schema_file, content)


def test_the_prompt_has_every_description_and_a_strict_shape(schema_file):
    prompt = Prompt(read_schema(schema_file))
    described = re.findall(r'^[\w.]+ = "(.*)"$', schema_file.read_text().partition("[[examples]]")[0], re.M)
    assert len(described) == 12
    assert [each for each in described if each not in prompt.messages("")[0]["content"]] == []
    objects = list(objects_in(prompt.response_format["json_schema"]["schema"]))
    assert len(objects) == 5
    assert all(each["required"] == list(each["properties"]) and not each["additionalProperties"] for each in objects)


def test_an_example_is_shown_as_an_answer_that_places_where_it_was_meant(schema_file):
    prompt = prompt_of(schema_file, EXAMPLE + 'trigger = { text = "cut", context = "cut jobs" }')
    _, shown, answered, _ = (message["content"] for message in prompt.messages("New"))
    (event,) = place(parse_answer(answered).events, json.loads(shown)["text"], prompt.schema).events
    assert event.trigger.start == 16
    assert "arguments" not in json.dumps(prompt.response_format)  # an empty choice of roles is no valid JSON Schema
