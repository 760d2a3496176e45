"""The data that travels with the package: the demo's invented reports, and sentences made from templates."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
DEMO_CORPUS = DATA / "demo"


def data_path(written: str) -> Path:
    """A path from a config. Stored runs and copies of the presets may look for packaged data among the presets."""
    path = Path(written).expanduser()
    packaged = DATA / path.name.removesuffix("_corpus")
    if not path.exists() and path.parent.name in ("configs", "presets") and packaged.exists():
        return packaged
    return path
