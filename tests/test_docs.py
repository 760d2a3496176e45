"""The docs' examples: `python` and `sh` blocks run, and every other command at least parses."""

import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import eventx_jax as ex
from eventx_jax.cli import main, parse
from eventx_jax.config import load_settings
from eventx_jax.corpora.packaged import DEMO_CORPUS
from eventx_jax.formats.catalogue import FORMATS, WRITABLE
from tests.samples import write_jsonl

ROOT = Path(__file__).parent.parent
PAGES = [
    *sorted(ROOT.glob("*.md")),
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("eventx_jax/pretrained/**/*.md")),
]
COMMAND = re.compile(r"(?:eventx (?=\w+ )|python (train|eval)\.py )([^`&|#\n]*)")


def text_of(page):
    return page.read_text(encoding="utf-8").replace("\\\n", " ")


def blocks(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.M | re.S))
    ]


@pytest.fixture
def users_folder(tmp_path, demo_run, monkeypatch):
    """With the files that the examples name."""
    import openpyxl

    reports = list(ex.read(DEMO_CORPUS))[:4]
    (tmp_path / "news").mkdir()
    for path in (tmp_path / "news/a.txt", tmp_path / "report.txt"):
        path.write_text(reports[0].text, encoding="utf-8")
    write_jsonl(tmp_path / "labelled.jsonl", reports)
    workbook = openpyxl.Workbook()
    for cell in ("报道", *(each.text for each in reports)):
        workbook.active.append([cell])
    workbook.save(tmp_path / "news.xlsx")
    shutil.copytree(demo_run / "model", tmp_path / "runs/cec/model")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.usefixtures("users_folder")
@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code, capsys):
    exec(code, {})
    trigger = "overturned" if "A bus overturned" in code else "起火"
    assert trigger in capsys.readouterr().out


@pytest.mark.usefixtures("users_folder")
@pytest.mark.parametrize("code", blocks("sh"))
def test_shell_examples_run(code):
    installed = re.sub(r"pip install \S+ && ", "", code)
    result = subprocess.run(["bash", "-eo", "pipefail", "-c", installed], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_commands_name_real_options_settings_and_modules(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    for script, rest in COMMAND.findall(text_of(page)):
        words = [script] * bool(script) + shlex.split(re.sub(r"\[(-.*?)\]", r"\1", rest))
        options = parse(words)
        if getattr(options, "config", None):
            load_settings(options.config, options.overrides)
    assert [
        name for name in re.findall(r"python -m ([\w.]+)", text_of(page)) if not importlib.util.find_spec(name)
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_table_of_formats_is_the_catalogues():
    def cell(suffixes, is_written=False):
        return " ".join(f"`{each}`" for each in suffixes) or ("Yes" if is_written else "")

    table = text_of(ROOT / "docs/formats.md").partition("| Name |")[2].partition("\n\n")[0]
    rows = [[each.strip() for each in line.split("|")] for line in table.splitlines()[2:]]
    assert [(row[1], row[3], row[4]) for row in rows] == [
        (f"`{each.name}`", cell(each.suffixes), cell(each.output_suffixes, each.name in WRITABLE)) for each in FORMATS
    ]


def test_both_readmes_open_with_the_real_table_of_incidents(capsys):
    assert main(["incidents", "--example", "--to", "table"]) == 0
    table = capsys.readouterr().out.strip()
    for name in ("README.md", "README.zh.md"):
        assert f"eventx incidents --example\n```\n\n```\n{table}\n```" in text_of(ROOT / name)


def test_the_readme_shows_the_events_that_its_command_finds():
    readme = text_of(ROOT / "README.md")
    document = ex.load()(re.search(r'--text "(.*?)"', readme)[1])
    shown = re.findall(r"^\d +(\S+)( \(negated\))? +(\w+) +[\d.]+ +(.*?)(?:   .*)?$", readme, re.M)
    assert shown == [
        (
            each.trigger.text,
            " (negated)" * each.negated,
            each.type,
            "; ".join(f"{one.role}: {one.text}" for one in each.arguments),
        )
        for each in document.events
    ]
