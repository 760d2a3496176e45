"""Documents to a file, a folder or standard output, without harm to what is there already."""

import os
import stat
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.catalogue import BY_NAME, FOREIGN, FORMATS, WRITABLE
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.source import COMPRESSIONS, suffix_of
from eventx_jax.storage import replacing

# The suffixes that promise a format. JSONL is text, so .txt tells no lie.
PROMISES = {*FOREIGN, ".yaml", ".yml"}
PROMISES |= {suffix for each in FORMATS for suffix in (*each.suffixes, *each.output_suffixes)} - {".txt"}
MOST_LINKS = 8


def by_suffix(forms: Iterable[str]) -> dict[str, str]:
    return {suffix: name for name in forms for suffix in BY_NAME[name].output_suffixes}


def choose_form(given: str | None, output: Path | None, forms: Collection[str] = WRITABLE) -> str:
    """`forms` are those that the command can write."""
    if given:
        return given
    if output is None:
        return "table" if sys.stdout.isatty() and "table" in forms else "jsonl"
    suffix, written = suffix_of(output), by_suffix(forms)
    if suffix in PROMISES and suffix not in written:
        raise EventXError(
            f"{output}: {suffix} files are not written; end its name in {', '.join(written)}, or pass --to"
        )
    return written.get(suffix, "jsonl")


def check_output(output: Path | None, form: str, inputs: Iterable[Path], reads_stdin: bool = False) -> None:
    """Find out before the work what would stop it being written, or be destroyed by it."""
    writer = BY_NAME[form]
    if writer.needs:
        writer.needs()
    if writer.write_folder:
        if output is None:
            raise EventXError(f"{form}'s files need a folder: pass -o FOLDER")
        if output.exists() and (not output.is_dir() or any(output.iterdir())):
            raise EventXError(f"{output}: already holds files, which may have corrections in them; pass a new folder")
        return
    if output and output.is_dir():
        raise EventXError(f"{output}: is a folder; -o takes a file name")
    target = _regular_file(output or sys.stdout)
    if target is None:
        return
    sources = map(_regular_file, [*inputs, sys.stdin] if reads_stdin else inputs)
    if any(source and os.path.samestat(source, target) for source in sources):
        raise EventXError(f"{output or 'standard output'}: is also an input, and would be overwritten; pass another -o")
    # Replacing a file needs no leave from the file itself, and root needs none at all.
    if output and not is_stream(output) and not (target.st_mode & 0o222 and os.access(output, os.W_OK)):
        raise EventXError(f"{output}: is read-only; pass another -o")


def _regular_file(file: Path | IO) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
        return status if stat.S_ISREG(status.st_mode) else None
    return None


def _descriptor(output: Path) -> int | None:
    """The number of the open file that a path such as /dev/stdout or /dev/fd/3 stands for."""
    for _ in range(MOST_LINKS):
        if output.name.isdigit() and output.parent.resolve() == Path("/dev/fd").resolve():
            return int(output.name)
        if not output.is_symlink():
            break
        output = output.parent / output.readlink()
    return None


def is_stream(output: Path) -> bool:
    """A device, a pipe or a file that the shell has opened. None of them may be replaced."""
    return _descriptor(output) is not None or (output.exists() and not (output.is_file() or output.is_dir()))


def holds_data(output: Path | None) -> bool:
    """Whether writing would replace anything."""
    return bool(output and not is_stream(output) and output.is_file() and output.stat().st_size)


def write(documents: Iterable[Document], form: str, output: Path | None, notes: Notes) -> None:
    """A file or folder appears only when it is complete."""
    writer = WRITABLE[form]
    if writer.write:
        write_stream(writer.write(documents, notes), output)
    elif writer.write_folder and output:
        with replacing(output) as draft:
            writer.write_folder(documents, draft, notes)


def write_stream(pieces: Iterable[bytes], output: Path | None) -> None:
    if output is None:
        sys.stdout.buffer.writelines(pieces)
    elif is_stream(output):
        descriptor = _descriptor(output)
        with output.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as stream:
            _write_packed(pieces, stream, output)
    else:
        with replacing(output) as draft, draft.open("wb") as stream:
            _write_packed(pieces, stream, output)


def is_packed(output: Path) -> bool:
    return output.suffix.lower() in COMPRESSIONS


def _write_packed(pieces: Iterable[bytes], stream: IO[bytes], output: Path) -> None:
    if is_packed(output):
        with COMPRESSIONS[output.suffix.lower()](stream, "wb") as packed:
            packed.writelines(pieces)
    else:
        stream.writelines(pieces)
