import os
import subprocess
import sys

from jax._src import compilation_cache

from eventx_jax.compiling import _drop_damaged_entries

SCRIPT = """
import jax
from eventx_jax.compiling import use_compile_cache

use_compile_cache()
for function in (jax.numpy.sin, jax.numpy.cos, jax.numpy.tanh):
    jax.jit(function)(1.0)
"""


def test_damaged_entries_of_the_compile_cache_are_replaced(tmp_path):
    def run():
        environment = os.environ | {"EVENTX_CACHE": str(tmp_path)}
        return subprocess.run(
            [sys.executable, "-c", SCRIPT], env=environment, capture_output=True, text=True, check=True
        )

    run()
    run()  # which finds the entries sound, before they are damaged
    cut, emptied, kept = sorted(tmp_path.glob("compiled/*-cache"))
    cut.write_bytes(cut.read_bytes()[:-9])
    emptied.write_bytes(b"")
    written = kept.stat().st_mtime_ns
    assert "cache" not in run().stderr
    assert all(compilation_cache.decompress_executable(entry.read_bytes()) for entry in (cut, emptied))
    assert kept.stat().st_mtime_ns == written


def test_a_sound_entry_is_read_only_once(tmp_path, monkeypatch):
    (tmp_path / "a-cache").write_bytes(b"entry")
    reads = []
    monkeypatch.setattr(compilation_cache, "decompress_executable", reads.append)
    _drop_damaged_entries(tmp_path)
    _drop_damaged_entries(tmp_path)
    assert reads == [b"entry"]
