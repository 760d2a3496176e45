"""Train a BERT teacher on news and then on CEC, and score it: python -m recipes.chinese_bert [--split dev]

It is `cec_bert`, after one epoch that also has model-labelled news. The same command resumes.
"""

import argparse
from pathlib import Path

from msgspec.structs import replace

import eventx_jax as ex
from eventx_jax.config import DataSet, load_settings
from eventx_jax.corpora import load_splits
from eventx_jax.training.loop import train

from .chinese import FOLDER, labelled
from .chinese_data import prepare
from .common import NEWS_LABELS, data_folder, set_up
from .event_scores import exact

CEC_BERT = load_settings("cec_bert")


def with_news() -> Path:
    sets = DataSet(str(data_folder() / "news-events/zh"), NEWS_LABELS), labelled("hazards_1.jsonl")
    data, plan = replace(CEC_BERT.data, sets=sets), replace(CEC_BERT.train, epochs=1, average_epochs=0.25)
    return train(replace(CEC_BERT, data=data, train=plan), FOLDER / "bert_with_news")


def on_cec_alone(start: Path) -> Path:
    model, plan = replace(CEC_BERT.model, encoder=str(start)), replace(CEC_BERT.train, epochs=3)
    return train(replace(CEC_BERT, model=model, train=plan), FOLDER / "bert")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    options = parser.parse_args()
    set_up()
    prepare(FOLDER / "sets")
    folder, gold = on_cec_alone(with_news()), getattr(load_splits(CEC_BERT.data), options.split)
    scores = exact(list(zip(gold, ex.load(folder).pipe(each.text for each in gold), strict=True)))
    print(f"{folder}: " + ", ".join(f"{row} {value:.1f}" for row, value in scores.items()))


if __name__ == "__main__":
    main()
