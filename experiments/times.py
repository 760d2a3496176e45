"""List CEC's gold time phrases with their values, and count those resolved: python -m experiments.times"""

import argparse

from eventx_jax.config import DataSettings
from eventx_jax.corpora import load_splits
from eventx_jax.times.phrases import with_time_values


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("train", "dev"), default="dev")
    resolved = []
    for document in getattr(load_splits(DataSettings(corpus="cec")), parser.parse_args().split):
        with_time_values(document)
        for each in (each for event in document.events for each in event.arguments):
            if each.role == "Time" and not each.shared:
                resolved.append(bool(each.value))
                print(document.fields.get("date"), each.text, *(each.value or {}).values(), sep="\t")
    print(f"Resolved {sum(resolved)} of {len(resolved)}")


if __name__ == "__main__":
    main()
