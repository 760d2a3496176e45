import json
import os
import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import eventx_jax as ex
from eventx_jax.cli import main
from eventx_jax.config import DataSettings, DistillSettings, RunSettings, SpanSettings, TrainSettings
from eventx_jax.corpora import Splits
from eventx_jax.models.folder import SHIPPED, load_model, save_model
from eventx_jax.text.tokens import CharacterTokenizer
from eventx_jax.text.windows import Windower
from eventx_jax.training.distillation import teacher as teacher_module
from eventx_jax.training.distillation.materials import gather_materials
from eventx_jax.training.distillation.student import new_student
from eventx_jax.training.distillation.teacher import Teacher
from eventx_jax.training.distillation.texts import HeldOut, choose_texts
from eventx_jax.training.swaps import Swapper
from tests.samples import gist, labelled, rich_documents, train_on, without_scores, write_jsonl
from tests.training.runs import stop_before_checkpoint

pytestmark = pytest.mark.usefixtures("quick_compiles")

TEXTS = [document.text for document in rich_documents()]


def test_a_student_learns_from_the_teacher_alone(span_run, tmp_path):
    unlabelled = [ex.Document(id=number, text=text + " " * number) for number in range(40) for text in TEXTS]
    overrides = {
        "distill.teacher": str(span_run),
        "distill.text": str(write_jsonl(tmp_path / "news.jsonl", unlabelled)),
    }
    overrides |= {
        "distill.gold_repeats": 0,
        "data.extra_path": "",
        "distill.extra_path": "",
        "model.window": 64,
        "model.token_dropout": 0.0,
    }
    overrides |= {"train.batch_tokens": 128, "train.epochs": 5, "train.encoder_learning_rate": 1e-3}
    student = ex.load(train_on(tmp_path, "cec_compact", rich_documents(), rich_documents("！"), overrides))
    assert [without_scores(each) for each in student.pipe(TEXTS)] == [each.to_dict() for each in rich_documents()]


def test_a_change_to_what_the_student_learns_from_is_named(span_run, tmp_path, capsys):
    teacher, original = tmp_path / "teacher", load_model(span_run)
    retrained = replace(original, weights={name: each * 0.99 for name, each in original.weights.items()})
    news, extra = tmp_path / "news.jsonl", tmp_path / "extra.jsonl"

    def put_back():
        save_model(original, teacher)
        write_jsonl(news, [ex.Document(text=text) for text in TEXTS])
        write_jsonl(extra, rich_documents("？"))

    def assert_refused(change):
        assert main(arguments) == 1
        assert f"run that differs from this one: {change} has changed." in capsys.readouterr().err
        put_back()

    data = write_jsonl(tmp_path / "data.jsonl", rich_documents() + rich_documents("！"))
    overrides = {"data.corpus": "", "data.path": data, "data.extra_path": "", "data.dev_share": 0.3}
    overrides |= {"distill.teacher": teacher, "distill.text": news, "distill.extra_path": extra}
    overrides |= {"model.window": 64, "train.batch_tokens": 128, "train.epochs": 2}
    arguments = ["train", "--config", "cec_compact", "--workdir", str(tmp_path / "run")]
    arguments += [f"--config.{key}={value}" for key, value in overrides.items()]
    put_back()
    stop_before_checkpoint(2, arguments)

    save_model(retrained, teacher)
    assert_refused("the teacher (distill.teacher)")
    write_jsonl(news, [ex.Document(text=text) for text in TEXTS[1:]])
    assert_refused("the unlabelled text (distill.text)")
    write_jsonl(extra, rich_documents("？")[1:])
    assert_refused("the extra gold (distill.extra_path)")

    # A record without the digests resumes, and gains them.
    record = json.loads((tmp_path / "run" / "run.json").read_bytes())
    del record["distilled_from"]
    (tmp_path / "run" / "run.json").write_text(json.dumps(record))
    assert main(arguments) == 0
    save_model(retrained, teacher)
    assert_refused("the teacher (distill.teacher)")
    shutil.rmtree(teacher)
    assert main(arguments) == 0
    assert "nothing was trained" in capsys.readouterr().err


def test_labels_are_cached_and_a_damaged_shard_is_made_again(span_run, tmp_path, monkeypatch):
    monkeypatch.setenv("EVENTX_CACHE", os.fspath(tmp_path))
    monkeypatch.setattr(teacher_module, "SHARD_CHARACTERS", 50)
    teacher, student = Teacher(span_run, "float32"), Windower(CharacterTokenizer.fit(TEXTS), 64, joins_sentences=True)
    calls, score = [], teacher.network.score
    monkeypatch.setattr(teacher.network, "score", lambda *args, **options: calls.append(1) or score(*args, **options))

    first = teacher.lessons(TEXTS, TEXTS, student)
    labels = first[4].labels  # the teacher's piece 200812 is six of the student's tokens
    assert first[4].window.span(*labels.arguments[0].tolist()).text == "12人"
    assert len(labels.states) == len(TEXTS[4])
    shards = [path for path in tmp_path.glob("lessons/*/*") if "projection" not in path.name]
    assert len(shards) == 3
    shards[0].write_bytes(shards[0].read_bytes()[:-5])
    calls.clear()
    second = teacher.lessons(TEXTS, TEXTS, student)
    assert len(calls) == 1
    np.testing.assert_equal([tuple(each.labels) for each in second], [tuple(each.labels) for each in first])


def test_texts_like_the_data_come_first_and_held_out_ones_never(tmp_path):
    secret = "昨晚十一时许，城东工业园的一座仓库起火，两名工人受伤。"
    texts = ["股市今日小幅上涨。", "另讯：" + secret.replace("，", "， "), "厂房起火，一人受伤。", "球队赢了比赛。"]
    write_jsonl(tmp_path / "news.jsonl", [ex.Document(text=text) for text in texts])
    write_jsonl(tmp_path / "unseen.jsonl", [ex.Document(text="仓库起火，两人受伤。")])
    splits = Splits([ex.Document(text="仓库起火，两人受伤。")], [ex.Document(text=secret)], [])
    assert choose_texts(DistillSettings(text=str(tmp_path), exclude="unseen.*", characters=5), splits) == [texts[2]]
    assert set(choose_texts(DistillSettings(text=str(tmp_path), exclude="unseen.*"), splits)) == set(texts) - {texts[1]}


def test_a_swap_keeps_the_role_and_moves_the_offsets():
    swapped = Swapper([("victim", "十几人"), ("place", "两人")], rate=0.999)(
        rich_documents()[1], np.random.default_rng(0)
    )
    assert swapped.text == "城东仓库起火。十几人受伤。"
    assert gist(swapped)[1] == ("受伤", [("place", "城东"), ("victim", "十几人")])


@given(labelled("甲乙甲乙甲乙甲乙甲乙"), st.integers(0, 9))
def test_swaps_keep_every_trigger_and_true_offsets(document, seed):
    choices = [(role, text) for role in ("Time", "对象") for text in ("甲", "丙丙丙乙")]
    swapped = Swapper(choices, rate=0.8)(document, np.random.default_rng(seed))
    swapped.check()
    assert [each.trigger.text for each in swapped.events] == [each.trigger.text for each in document.events]


def test_english_that_shares_only_a_stock_phrase_with_dev_is_kept():
    held_out = HeldOut(
        ["A warehouse in the north of Lakeview caught fire late on Monday, according to local officials."]
    )
    assert not held_out.is_quoted_by("A bus overturned, according to local officials.")
    assert held_out.is_quoted_by("Update: A warehouse in the north of Lakeview caught fire late on Monday, we hear.")


def test_an_english_student_goes_on_from_the_shipped_model(tmp_path):
    gold = list(ex.load().pipe(["A warehouse exploded on Monday.", "Police arrested two men and the driver."]))
    news = write_jsonl(tmp_path / "news.jsonl", [ex.Document(text="Firefighters rescued Mr. Wojciechowski.")])
    distill = DistillSettings(teacher=str(SHIPPED["english"]), text=str(news), gold_repeats=0)
    settings, splits = RunSettings(DataSettings(), SpanSettings(), TrainSettings(), distill), Splits(gold, [], [])
    model, _, examples = new_student(settings, splits, gather_materials(settings, splits), resumed=None)
    assert model.metadata.encoder == load_model(SHIPPED["english"]).metadata.encoder
    (lesson,) = examples(np.random.default_rng(0))
    spans = (*lesson.labels.triggers[:1], *lesson.labels.arguments[:2])
    assert {lesson.window.span(*each.tolist()).text for each in spans} == {
        "rescued",
        "Firefighters",
        "Mr. Wojciechowski",
    }
