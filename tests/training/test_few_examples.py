"""A user's own schema: quiet on other topics, several events on one trigger, and unlabelled text."""

import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from msgspec.structs import replace

import eventx_jax as ex
from eventx_jax.models.neural.network import Found
from eventx_jax.models.span.splitting import argument_groups, split_event
from eventx_jax.training.background import other_topics
from eventx_jax.training.run_folder import RunFolder
from tests.samples import event, gist, rich_documents, train_on, without_scores, write_jsonl

pytestmark = pytest.mark.usefixtures("quick_compiles")

STORED = Path(__file__).parent.parent / "stored"
FIRMS = ["东海集团", "白鹭能源", "云川银行", "南山酒厂", "北方药业", "石桥地产", "金穗食品", "长风电子", "蓝湾航运"]
# With who buys what in each event, by position among the names.
WORDINGS = {
    "{0}宣布收购{1}。": [([0], [1])],
    "{0}和{1}共同收购了{2}。": [([0, 1], [2])],
    "{0}和{1}分别收购了{2}和{3}。": [([0], [2]), ([1], [3])],
}


def purchases(names):
    for wording, deals in WORDINGS.items():
        text, events = wording.format(*names), []
        for buyers, targets in deals:
            arguments = [("买方", names[each]) for each in buyers] + [("标的", names[each]) for each in targets]
            events.append(event(text, "收购", "收购", arguments))
        yield ex.Document(text=text, events=events)


@pytest.fixture(scope="module")
def takeovers(tmp_path_factory):
    rng = random.Random(0)
    train = [document for _ in range(80) for document in purchases(rng.sample(FIRMS, 4))]
    dev = list(purchases(["红杉资本", "海丰水产", "天马汽车", "新城置业"]))
    overrides = {"train.epochs": 10, "train.batch_tokens": 256}
    return ex.load(train_on(tmp_path_factory.mktemp("takeovers"), "custom", train, dev, overrides))


def test_each_event_on_a_trigger_gets_its_own_arguments(takeovers):
    unseen = list(purchases(["青禾公司", "远川集团", "明泰科技", "北辰实业"]))
    assert [without_scores(each) for each in takeovers.pipe(unseen)] == [each.to_dict() for each in unseen]


def test_it_is_quiet_on_other_topics(takeovers):
    texts = ["昨晚，城东一仓库起火，2人受伤。", "主队以三比一击败了客队。", "外交部长访问了巴西。", "台风今晨登陆。"]
    assert [gist(each) for each in takeovers.pipe(texts)] == [[]] * len(texts)


@pytest.mark.parametrize(
    ("texts", "own", "other"),
    [
        ({"仓库发生火灾。": "火灾", "厂房起火。": "起火"}, "fires", "deals"),
        ({"A fire broke out at the mill.": "fire", "The blaze spread.": "blaze"}, "fires", "deals"),
    ],
)
def test_the_datas_own_topic_and_triggers_are_never_shown_as_having_no_events(texts, own, other):
    topics = other_topics([ex.Document(text=text, events=[event(text, trigger)]) for text, trigger in texts.items()])
    assert (own in topics, other in topics) == (False, True)
    words = [f" {each} " if each.isascii() else each for each in texts.values()]
    assert not any(word in passage for passages in topics.values() for passage in passages for word in words)


@given(st.lists(st.sampled_from("ab"), min_size=6, max_size=6), arrays(float, (6, 6), elements=st.floats(0, 1)))
def test_splitting_loses_no_argument_and_repeats_no_event(roles, apart):
    arguments = [ex.Argument(start, start + 1, "x", role) for start, role in enumerate(roles)]
    groups = argument_groups(arguments, (apart + apart.T) / 2)
    assert set().union(*groups) == set(range(6))
    assert len(set(map(frozenset, groups))) == len(groups)


def test_relations_follow_their_events_past_a_split():
    text = "甲乙收购丙，股价上涨"
    deal, rise = event(text, "收购", None, [("买方", "甲"), ("买方", "乙"), ("标的", "丙")]), event(text, "上涨")
    found = Found([deal, rise], [ex.Relation("Causal", 0, 1)])
    split_event(found, 0, np.array([[0, 1, 0], [1, 0, 0], [0, 0, 0]]))
    assert [[each.text for each in one.arguments] for one in found.events] == [["甲", "丙"], ["乙", "丙"], []]
    assert found.relations == [ex.Relation("Causal", 0, 2)]


def test_a_model_teaches_itself_on_unlabelled_text(tmp_path, caplog):
    caplog.set_level("INFO", "eventx_jax")
    news = [ex.Document(text=each.text) for each in rich_documents("？")]
    overrides = {"model.encoder": str(STORED / "compact-2"), "model.window": 64, "train.epochs": 1}
    overrides |= {"distill.text": str(tmp_path / "news.jsonl"), "train.encoder_learning_rate": 1e-5}
    overrides |= {"train.background_rate": 0}

    def train():
        return train_on(tmp_path, "custom", rich_documents(), rich_documents("！"), overrides)

    with pytest.raises(ex.EventXError, match="no such file"):
        train()
    run = RunFolder(tmp_path / "run")
    assert not run.first_round.exists()
    write_jsonl(tmp_path / "news.jsonl", news)
    second, first = ex.load(train())(news[2]), ex.load(run.first_round)(news[2])
    assert "Chose 6 unlabelled texts" in caplog.text
    assert gist(second) == gist(rich_documents()[2]) != []
    assert second != first
    shutil.rmtree(run.first_round)
    train()
    assert not run.first_round.exists()


def test_a_run_goes_on_without_settings_that_it_began_without(tmp_path):
    run = RunFolder(shutil.copytree(STORED / "span-run-1", tmp_path / "run"))
    begun = run.read().settings
    assert "background_rate" not in json.loads((run.path / "run.json").read_bytes())["settings"]["train"]
    today = replace(
        begun, model=replace(begun.model, splits_events=True), train=replace(begun.train, background_rate=1)
    )
    assert run.as_begun(today) == begun
