import re

import pytest

import ibaraki
from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_api_page_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text("utf-8"), re.DOTALL)
    exec(code, {})
    assert "promise" in capsys.readouterr().out
    assert len((tmp_path / "answers.txt").read_text().splitlines()) == 180


@pytest.mark.parametrize("name", ibaraki.__all__)
def test_every_exported_name_exists_and_is_on_the_api_page(name):
    assert getattr(ibaraki, name).__name__ == name
    assert re.search(rf"[`.]{name}[`(]", (ROOT / "docs" / "api.md").read_text("utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
