import importlib
import re
import shutil
from urllib.parse import unquote

import pytest

from helpers import read_numbers
from wildfire_grid_risk.docs.write_reference import PAGE, render_reference
from wildfire_grid_risk.plugin.manual import create_anchor

DOCS = PAGE.resolve().parent
ROOT = PAGE.resolve().parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md"), *ROOT.glob("i18n/*.md")])
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def read_prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def read_commands(page):
    """Return every code block of ``page``, and assert that it has no command in another form."""
    blocks = FENCED.findall(page.read_text(encoding="utf-8"))
    assert {language for language, _ in blocks} == {"sh"}
    assert not re.search(r"\n\n {4}|`(make|pip|git|python|qgis_process) ", read_prose(page))
    return [code for _, code in blocks]


def find_invalid_links(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub("`.*?`", "", read_prose(page))):
        if "://" not in link:
            path, _, anchor = unquote(link).partition("#")
            target = page.parent / path if path else page
            if not target.is_file() or (anchor and anchor not in read_anchors(target)):
                yield link


def read_anchors(page):
    return [create_anchor(heading) for heading in re.findall(r"^#+ (.*)", read_prose(page), re.MULTILINE)]


@pytest.mark.xdist_group("packages")
def test_the_readmes_commands_work_in_a_fresh_clone(shell, repository):
    """Its ``make test`` would run this test recursively, so ARGS narrows that one to a single file."""
    shell(f"git clone -q '{repository}' clone")
    clone = shell.home / "clone"
    output = "".join(
        shell(command, clone, ARGS="tests/core/test_redaction.py") for command in read_commands(ROOT / "README.md")
    )
    assert re.search(r"\d+ passed", output)
    assert {path.suffix for path in (clone / "dist").iterdir()} == {".zip", ".whl"}
    assert read_numbers(clone / "demo" / "risk.gpkg", "risk").max() > 0
    assert shell("git status --porcelain", clone) == ""


@pytest.mark.xdist_group("packages")
def test_the_tutorials_commands_work_with_the_zip_installed(shell, packages):
    shutil.unpack_archive(packages[".zip"], shell.plugins)
    output = "".join(shell(f"exec 2>&1\n{command}") for command in read_commands(DOCS / "tutorial.md"))
    assert "7 detections may be static heat sources" in output
    assert read_numbers(shell.home / "risk.gpkg", "risk").max() > 0
    assert read_numbers(shell.home / "load.gpkg", "shed_mw").sum() > 0


def test_the_reference_is_current(provider):
    assert PAGE.read_text(encoding="utf-8") == render_reference(provider), "Run: make reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    assert list(find_invalid_links(page)) == []


def test_an_invalid_link_is_detected(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `title`, here\n[a](#a-title-here) [b](page.md#other) ![c](gone.png)")
    assert list(find_invalid_links(page)) == ["page.md#other", "gone.png"]


def test_the_index_lists_every_page():
    indexed_pages = set(re.findall(r"\]\(([\w-]+\.md)", read_prose(DOCS / "index.md")))
    assert indexed_pages == {page.name for page in DOCS.glob("*.md")} - {"index.md"}


def test_every_documented_benchmark_exists():
    manual = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    groups = set(re.findall(r"make bench GROUP=(\w+)", manual))
    scripts = set(re.findall(r"python -m benchmarks\.(\w+)", manual))
    assert groups and scripts
    modules = {name: importlib.import_module(f"wildfire_grid_risk.benchmarks.{name}") for name in groups | scripts}
    assert all(hasattr(modules[group], "BENCHMARKS") for group in groups)  # some are empty without ../shared
