"""The data that travels with the package: invented reports and passages, and sentences made from templates."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
DEMO_CORPUS = DATA / "demo"
BACKGROUND = DATA / "background"  # LANGUAGE.json, with a list of passages for each topic


def data_path(written: str) -> Path:
    """A path from a config. Stored runs and copies of the presets may look for packaged data among the presets."""
    path = Path(written).expanduser()
    packaged = DATA / path.name.removesuffix("_corpus")
    if not path.exists() and path.parent.name in ("configs", "presets") and packaged.exists():
        return packaged
    return path
