"""Which English names are everyday words or people's names too."""

from pathlib import Path

from recipes.gazetteer.sources import packaged

COMMON_WORDS = (10, 20, 35)  # SCOWL's sizes
COMMON_SURNAMES = 3000


def common_words(scowl: Path) -> set[str]:
    paths = (scowl / f"{spelling}-words.{size}" for spelling in ("english", "american") for size in COMMON_WORDS)
    return {word for path in paths for word in path.read_text(encoding="latin-1").split() if word.isalpha()}


def census_names(table: str) -> list[str]:
    """The commonest first."""
    return [line.split()[0].lower() for line in packaged("names", f"names/dist.{table}").splitlines()]


def given_names() -> set[str]:
    return {*census_names("male.first"), *census_names("female.first")[:1500]}


def surnames() -> set[str]:
    return set(census_names("all.last")[:COMMON_SURNAMES])
