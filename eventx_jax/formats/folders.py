"""Which files of a folder or an archive are read. Whatever is left out is counted."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path, PurePath
from typing import TypeVar

from eventx_jax.formats.notes import Notes
from eventx_jax.formats.source import suffix_of

AnyPath = TypeVar("AnyPath", bound=PurePath)

# What systems and programs leave beside people's files, such as the lock of an open workbook.
LITTER = re.compile(r"\.DS_Store|\._.*|__MACOSX|Thumbs\.db|desktop\.ini|~\$.*|\.~lock\..*|\..*\.partial|\.eventx-.*")
ABOUT_THE_DATA = re.compile(r"(?i)(readme|licen[cs]e)(\..*)?|(annotation|visual|tools|kb_shortcuts)\.conf")
PAGE_PARTS = re.compile(r"(.+)[_.]files")  # a browser saves news.html with its pictures and frames in news_files/


def walk(folder: Path, notes: Notes) -> Iterator[Path]:
    """Every file under it, through links too. A hidden folder is given in place of its files."""
    seen = set()
    for parent, folders, files in os.walk(
        folder, followlinks=True, onerror=lambda error: notes.reject(f"{error.filename}: {error.strerror}")
    ):
        if (real := os.path.realpath(parent)) in seen:
            notes.lose("links to a folder that is read already", parent)
            folders.clear()
            continue
        seen.add(real)
        hidden = [name for name in folders if name.startswith(".")]
        # Links come last, so that a folder is read under its own name.
        folders[:] = sorted(set(folders) - set(hidden), key=lambda name: (Path(parent, name).is_symlink(), name))
        yield from (Path(parent, name) for name in files + hidden)


def choose(
    paths: Iterable[AnyPath],
    root: PurePath,
    suffixes: Collection[str],
    notes: Notes,
    is_wanted: Callable[[AnyPath], bool],
) -> list[AnyPath]:
    """Those that have one of `suffixes`, or else are wanted for their content, sorted.

    If `.ann` is one, a `.txt` beside an `.ann` is part of that document.
    """
    ordered = sorted(paths)
    annotated = {path.with_suffix("") for path in ordered if path.suffix.lower() == ".ann"}
    pages = {path.with_suffix("") for path in ordered if path.suffix.lower() in (".html", ".htm")}
    chosen = []
    for path in ordered:
        parts, suffix = path.parts[len(root.parts) :], suffix_of(path.name)
        if any(map(LITTER.fullmatch, parts)):
            continue
        if suffix == ".txt" and ".ann" in suffixes and path.with_suffix("") in annotated:
            continue
        if any(part.startswith(".") for part in parts):
            notes.lose("hidden files and folders", str(path))
        elif pages and (saved := PAGE_PARTS.fullmatch(path.parent.name)) and path.parent.with_name(saved[1]) in pages:
            notes.lose("the pictures, scripts and frames of saved pages", str(path.parent))
        elif suffix in suffixes or is_wanted(path):
            chosen.append(path)
        elif not ABOUT_THE_DATA.fullmatch(path.name):
            notes.lose("files in a format that is not read here", str(path))
    return chosen
