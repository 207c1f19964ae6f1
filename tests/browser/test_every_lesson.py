"""Every untouched notebook in a real JupyterLab: it runs, it renders, and it works by keyboard and screen reader."""

import re
from pathlib import Path

import pytest
from lab import (
    CONTROLS,
    RED_BOXES,
    command,
    learners_lab,
    opened,
    other_theme,
    run_all,
    serious_violations,
    shown_notebook,
    there_and_back,
)
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from pokercourse.lessons.cells import is_check
from support import HOMEWORKS, NOTEBOOKS, cell, editing, released, source

pytestmark = pytest.mark.slow

# Between them these have each kind of output. test_explorer_pages.py tries every explorer in the dark theme.
ALSO_IN_THE_DARK = ("00-", "02-", "07-", "hw3")
RAW_LATEX = re.compile(r"\\[a-zA-Z]{2,}|\$[^$\n]*[\\^_{][^$\n]*\$|\$\$")
REDRAWN = """async picture => {
    for (let tries = 0; tries < 400 && picture.innerHTML == picture.lastSeen; tries++)
        await new Promise(resume => setTimeout(resume, 50));
    return picture.innerHTML != picture.lastSeen;
}"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    with learners_lab(home, size=(1024, 768)) as page:
        command(page, "application:toggle-left-area")
        for name in HOMEWORKS:
            with editing(home / "work" / name) as homework:
                cell(homework, "student-id").source = 'student_id = "test-0001"'
        yield page


@pytest.fixture
def notebook(lab, name):
    with opened(lab, name) as panel:
        yield panel


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_an_untouched_notebook(lab, notebook, name):
    cells, written = released(name).cells, source(name).cells
    run_all(lab)
    blanks = notebook.locator("[data-mime-type='application/vnd.jupyter.stdout']", has_text="○ Not attempted")
    expect(blanks).to_have_count(sum(map(is_check, cells)))
    expect(notebook.locator(RED_BOXES)).to_have_count(0)

    explorers = notebook.locator(".pokerprob-explorer")
    expect(explorers).to_have_count(sum("explorer" in found.metadata.get("tags", []) for found in cells))
    for explorer in explorers.all():
        picture = explorer.locator(".widget-html-content").last
        expect(explorer.locator(CONTROLS)).not_to_have_count(0)
        for control in explorer.locator(CONTROLS).all():
            label = control.evaluate("element => element.closest('.jupyter-widgets').textContent")
            control.focus()
            for key in there_and_back(control):
                picture.evaluate("element => { element.lastSeen = element.innerHTML }")
                lab.keyboard.press(key)
                assert picture.evaluate(REDRAWN), f"{key} on {label!r} left the picture as it was"

    hints = notebook.locator(".pokerprob-hints")
    expect(hints).to_have_count(sum("pp.sealed_hints(" in found.source for found in cells))
    for title in ("Hint 1", "Hint 2", "Solution"):
        buttons = hints.locator("button", has_text=title)
        expect(buttons).to_have_count(hints.count())
        buttons.evaluate_all("buttons => buttons.forEach(button => button.click())")
    expect(hints.locator("strong", has_text="Solution.")).to_have_count(hints.count())

    boxes = sum(bool({"ask", "mock-exam", "practice"} & {*one.metadata.get("tags", [])}) for one in written)
    expect(notebook.locator(".jp-Cell:has(.pp-box)")).to_have_count(boxes)
    if boxes and blanks.count():
        expect(blanks.first.locator("pre")).to_have_css("word-break", "normal")
    expect(notebook.locator("mjx-merror")).to_have_count(0)
    text = notebook.evaluate(
        """panel => [...panel.querySelectorAll('.jp-RenderedMarkdown, .jp-OutputArea-output')].map(part => {
            const copy = part.cloneNode(true);
            copy.querySelectorAll('mjx-container, code, style').forEach(typeset => typeset.remove());
            return copy.textContent;
        }).join('\\n')"""
    )
    assert RAW_LATEX.findall(text) == []

    violations = serious_violations(lab, notebook)
    if Path(name).name.startswith(ALSO_IN_THE_DARK):
        other_theme(lab)
        violations += serious_violations(lab, notebook)
        other_theme(lab)
    assert violations == []


def test_arrow_keys_stay_in_their_own_explorer(lab):
    twins = new_notebook(
        cells=[new_code_cell("from pokerprob import explorers\nexplorers.missed_flops()") for _ in range(2)],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    save = "content => jupyterapp.serviceManager.contents.save('twins.ipynb', {type: 'notebook', content})"
    lab.evaluate(save, twins)
    command(lab, "docmanager:open", path="twins.ipynb")
    groups = shown_notebook(lab, "twins.ipynb").locator(".widget-radio-box")
    run_all(lab)
    first, second = (groups.nth(place).locator("input") for place in range(2))
    second.last.check()
    first.last.check()
    first.last.press("ArrowDown")
    expect(first.first).to_be_checked()
    expect(second.last).to_be_checked()
