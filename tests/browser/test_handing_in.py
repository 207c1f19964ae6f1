"""A homework in a real JupyterLab: the last look before handing in, and marks for someone who studies alone."""

import zipfile

import pytest
from classroom import Paper
from lab import RED_BOXES, add_cell, learners_lab, opened, run_all, run_cell, save
from playwright.sync_api import expect

from pokercourse.publish import publish
from support import ROOT

pytestmark = pytest.mark.slow

MARK = "import pokercourse; pokercourse.mark_homework()"
INDENT = """heading => {
    const title = document.createRange();
    title.selectNode([...heading.childNodes].find(node => node.nodeType == Node.TEXT_NODE));
    return title.getBoundingClientRect().left - heading.getBoundingClientRect().left;
}"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def lab(home):
    with learners_lab(home) as page:
        yield page


def last_look(page):
    save(page)
    return run_cell(page, "hand-in")


def test_the_last_look_finds_each_fault_until_none_is_left(lab, home):
    paper = Paper(homework="hw3").write("q9", "YOUR ANSWER HERE")
    (home / "work/hw3/hw3.ipynb").write_bytes(bytes(paper))
    with opened(lab, "hw3/hw3.ipynb") as homework:
        crash = add_cell(lab, "papers", "print(typo)")
        run_cell(lab, add_cell(lab, "q8-test", "def same(value): return value"))
        for cell_id in ("student-id", "papers"):
            run_cell(lab, cell_id)
        run_cell(lab, "q1", f"{paper['q1']['source']}\nsafe_flops = same(safe_flops)")
        said = last_look(lab)
        for finding in [
            "`print(typo)` stops with NameError",
            "uses same, which is set only further down",
            "I find no written answer",
            "Not ready",
        ]:
            expect(said).to_contain_text(finding)

        run_cell(lab, crash, "def same(value): return value")
        add_cell(lab, "q9", "My friend is wrong, since the flop changes what is left.", "markdown")
        run_all(lab)
        expect(last_look(lab)).to_contain_text("Ready to hand in")
        expect(homework.locator(RED_BOXES)).to_have_count(0)

        run_cell(lab, "q2", "late_overcard = 0.35")
        said = run_cell(lab, "hand-in")
        expect(said).to_contain_text("What is saved is not what you last ran for late_overcard")
        expect(said).to_contain_text("Not ready")


def test_a_homework_from_the_release_is_ready_and_is_marked_from_the_clone(lab, home):
    with zipfile.ZipFile(ROOT / "tests/promises/released/graded-course.zip") as release:
        (home / "work/my homework.ipynb").write_bytes(release.read("downloads/hw3/test-0001.ipynb"))
    with opened(lab, "my homework.ipynb") as homework:
        run_all(lab)
        expect(homework.get_by_text("Ready to hand in")).to_be_visible()
        run_cell(lab, "q2", "late_overcard = 0.999")
        marking = add_cell(lab, "hand-in", MARK)
        save(lab)
        page = run_cell(lab, marking)
        expect(page).to_contain_text("14 of 20 points")
        expect(page).to_contain_text("The friend is wrong.")
        expect(page).not_to_contain_text("$")
        heading = page.locator("h2:has(.numbering-entry)").first  # once JupyterLab has added to it
        assert heading.evaluate(INDENT) == pytest.approx(0, abs=1)
        expect(homework.locator(RED_BOXES)).to_have_count(0)


def test_in_a_class_copy_the_instructor_marks(lab, home):
    publish(ROOT, home / "work/class", homeworks=["hw3"])
    with opened(lab, "class/course/hw3/hw3.ipynb"):
        expect(run_cell(lab, add_cell(lab, "hand-in", MARK))).to_contain_text("your instructor does the marking")
