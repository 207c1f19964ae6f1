"""Every page of the real book: used on a phone, and opened from its files and printed."""

import json
import re
import shutil
import zipfile
from functools import cache

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from reader import (
    CONTROLS,
    answer,
    as_typed,
    come_to,
    cut_off,
    raw_tex,
    serious_violations,
    slots,
    spec_of,
    unfold,
    until,
    visit,
)

import pokerprob as pp
from pokercourse.book.contents import REFERENCE
from pokercourse.book.live.browser import box
from pokercourse.book.parts import part_path
from pokercourse.lessons.blocks import exercises_in
from pokercourse.lessons.cells import blanked, is_answer
from pokercourse.release.leaks import find_leaks
from support import HOMEWORKS, NOTEBOOKS, OUTLINE, ROOT, source

pytestmark = pytest.mark.slow

IN_BOOK = [name.removesuffix(".ipynb") for name in NOTEBOOKS if name not in HOMEWORKS]
PARTS = {
    lesson.path.removesuffix(".ipynb"): [
        part_path(lesson.path, number).removesuffix(".ipynb") for number in range(1, lesson.parts + 1)
    ]
    for lesson in OUTLINE.lessons
}
LESSON_OF = {page: name for name, pages in PARTS.items() for page in pages}
PAGES = [*LESSON_OF, "index", *REFERENCE]
# Every page is fitted to a phone. The slower checks, of what all lessons share, are made on these.
SAMPLE = [*PAGES[:2], *[*LESSON_OF][2::8], "index", *REFERENCE]
DESK, A4_TEXT = {"width": 1400, "height": 900}, {"width": 658, "height": 986}


def cells_of(name):
    return [cell for cell in source(f"{name}.ipynb").cells if cell.metadata.get("book", True)]


@cache
def article_of(book, name):
    """A lesson's pages as one."""
    pages = ((book / f"{page}.html").read_text() for page in PARTS.get(name, [name]))
    return BeautifulSoup("".join(re.search("(?s)<article.*</article>", page)[0] for page in pages), "html.parser")


def test_no_file_holds_a_homework_key(book, tmp_path):
    shutil.copy(book / "searchindex.js", tmp_path / "search.txt")
    for number, name in enumerate([*IN_BOOK, "index", *REFERENCE]):
        soup = article_of(book, name)
        programs = [json.loads(slot["data-spec"]).get("program", {}) for slot in soup.select(".live-slot")]
        boxes = [slot["data-spec"] for slot in soup.select("[data-kind=box]")]
        text = [soup.get_text(), *boxes, *(code for program in programs for code in program.values())]
        (tmp_path / f"{number}.txt").write_text("\n".join(text))
    for path in book.glob("_static/live-*/*.zip"):
        zipfile.ZipFile(path).extractall(tmp_path)
    assert (tmp_path / "pokerbank/lessons/lesson_01.py").is_file()
    assert find_leaks(ROOT / "solutions", tmp_path) == []
    assert [*book.rglob("*.ipynb"), *tmp_path.rglob("*.ipynb")] == []
    pages = {path.relative_to(book).with_suffix("").as_posix() for path in book.rglob("*.html")}
    assert {name for name in pages if not name.startswith("_static")} == {*PAGES, "search"}


def test_at_most_one_exercise_in_ten_only_links_to_its_notebook(book):
    exercises = sum(len(exercises_in(cells_of(name))) for name in IN_BOOK)
    live = sum(len(article_of(book, name).select("[data-kind=exercise]")) for name in IN_BOOK)
    assert live >= 0.9 * exercises > 100


@pytest.mark.parametrize("name", IN_BOOK)
def test_a_lesson_has_all_its_parts(book, name):
    cells, article = cells_of(name), article_of(book, name)
    blanks = [blank.get_text().strip() for blank in article.select(".tag_answer")]
    assert blanks == [blanked(cell.source).strip() for cell in cells if is_answer(cell)]
    folded = article.select("details:not(.admonition, [open])")
    unwritten = sum(not exercise.written_solution for exercise in exercises_in(cells))
    assert len(folded) >= sum(cell.source.count("<details") for cell in cells) + unwritten
    for tag, selector in [("explorer", ".still figcaption a"), ("practice", "[data-kind=practice]")]:
        assert len(article.select(selector)) == sum(tag in cell.metadata.get("tags", []) for cell in cells)
    assert re.findall("Run this cell to|[Tt]he next cell|Run menu", article.get_text()) == []
    assert "pp.sealed" not in article.get_text()
    assert article.select(".example, .worked") or not re.search(r"/(?!00)\d\d-", name)


@pytest.mark.parametrize("name", IN_BOOK)
def test_the_answers_that_end_a_worked_solution_pass_its_check(book, name):
    specs = [json.loads(slot["data-spec"]) for slot in article_of(book, name).select("[data-kind=exercise]")]
    fields = {spec["id"]: spec["fields"] for spec in specs}
    for exercise in exercises_in(cells_of(name)):
        if exercise.written_solution and fields.get(exercise.id):
            given = re.findall("`(.+?)`", exercise.written_solution.partition("**Answer:**")[2])
            questions = [pp.Question.from_json(field["key"]) for field in fields[exercise.id]]
            right = [
                {text for text in given if one.judge(text, [part.answer for part in one.parts[:-1]]).status == "right"}
                for one in questions
            ]
            assert all(right), exercise.id
            assert set().union(*right) == set(given), exercise.id


def answer_both_ways(slot, solution):
    """It ends on a wrong answer, whose reply is the longer."""
    spec = spec_of(slot)
    for place, field in enumerate(spec["fields"]):
        part = pp.Question.from_json(field["key"]).parts[-1]
        if part.key.input != "text" or not part.key.is_judged:
            continue  # test_boxes.py uses the other kinds of input
        right = as_typed(part.answer)
        assert answer(slot, right, place).get_attribute("data-status") == "right", spec["id"]
        wrongs = [f"({right})*1.37 + 0.2"] * (part.form == "number") + [
            as_typed(one.value) for one in part.mistakes[:1]
        ]
        for wrong in [] if field["earlier"] else wrongs:
            here = box.check(field["key"], [wrong])
            assert here["status"] in ("wrong", "mistake")
            assert answer(slot, wrong, place).text_content() == here["text"]
    if not spec["fields"]:
        reply = answer(slot, solution)
        assert reply.get_attribute("data-status") == "right", reply.text_content()
        wrong = "choose('ranks', pp.Rank, 0)" if "@pp.recipe" in spec["blank"] else "0.123"
        assert answer(slot, spec["blank"].replace("...", wrong)).text_content().startswith("✗ Not yet.")


def move_every_control(figure):
    """Each by the keyboard, and the first slider by touch too."""
    picture, pictures = figure.locator(".still-picture"), set()

    def look():
        until(figure, "figure => figure.ariaBusy == 'false'")
        assert picture.locator("[role=alert]").all_text_contents() == []
        assert cut_off(figure) == []
        pictures.add(picture.inner_html())

    look()
    for control in figure.locator(CONTROLS).all():
        kind = control.evaluate("control => control.type")
        keys = {"range": ["Home", "End"], "select-one": ["Home", "End"], "text": ["End", "x", "Backspace"]}
        for key in keys.get(kind, ["ArrowDown"] if kind == "fieldset" else ["Space"]):
            (control.locator(":checked") if kind == "fieldset" else control).press(key)
            look()
    assert len(pictures) > 1
    for slider in figure.locator("[type=range]").all()[:1]:
        at_the_end = slider.input_value()
        slider.tap(position={"x": 10, "y": 22})
        look()
        assert slider.input_value() != at_the_end


@pytest.mark.parametrize("name", PAGES)
def test_a_page_works_on_a_phone(warm_page, server, name):
    page = warm_page
    article = visit(page, server.address(name))
    cells = cells_of(LESSON_OF[name]) if name in LESSON_OF else []
    solutions = {exercise.id: exercise.solution for exercise in exercises_in(cells)}
    for slot in slots(page, "exercise").all() if name in SAMPLE else []:
        answer_both_ways(slot, solutions[spec_of(slot)["id"]])
    for slot in slots(page, "explorer").all():
        move_every_control(come_to(slot))
    for slot in slots(page, "practice").all() if name in SAMPLE else []:
        come_to(slot).get_by_role("button", name="Solution").first.tap()
        expect(slot.locator(".pp-help").first).to_contain_text("Solution.")
    for slot in [*slots(page, "progress").all(), *slots(page, "exam").all()]:
        come_to(slot)
    unfold(article)
    faults = raw_tex(article) + cut_off(article)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert faults + (serious_violations(article) if name in SAMPLE else []) == []


@pytest.mark.parametrize("name", SAMPLE)
def test_a_page_opened_from_files_reads_and_prints(page, book, name):
    # Printing lays the page out afresh, and tells no script.
    page.add_init_script("addEventListener('resize', event => event.stopImmediatePropagation())")
    page.set_viewport_size(DESK)
    article = visit(page, (book / f"{name}.html").as_uri())
    unfold(article)
    assert article.locator(".live-slot:visible").count() == 0
    if article.locator(".live-slot").count():
        expect(article.locator("[data-live]")).to_contain_text("opened from files")
    assert raw_tex(article) + cut_off(article) == []
    page.set_viewport_size(A4_TEXT)
    page.emulate_media(media="print")
    assert cut_off(article) == []
    assert "pokercourse start" not in article.inner_text() or name == "library"
    assert article.locator("h1").first.is_visible()


def test_the_search_for_what_is_cut_off_finds_it(page, server):
    article = visit(page, server.address("formulas"))
    article.locator("span.math").first.evaluate(
        "formula => formula.style = 'display: inline-block; overflow: hidden; white-space: nowrap; width: 4px'"
    )
    article.evaluate("article => article.insertAdjacentHTML('beforeend', '<table style=min-width:30em><td>Wide')")
    assert len(found := cut_off(article)) == 2
    assert "TABLE: Wide" in found


def test_the_contents_drawer_closes_after_a_choice(page, server):
    visit(page, server.address("1-counting/01-outcomes"))
    page.locator("button.secondary-toggle:visible").tap()
    page.locator("dialog[open] a[href^='#']").last.tap()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator(page.evaluate("location.hash")).locator("h2, h3").first).to_be_in_viewport()


def test_no_line_of_the_reference_introduces_nothing(book):
    lines = [line for line in article_of(book, "library").select("p") if line.get_text().endswith(":")]
    assert [
        line.get_text() for line in lines if not (line.find_next_sibling() or line.parent.name in ("li", "td"))
    ] == []


def test_paper_is_light_and_has_a_hint_only_once_it_is_unfolded(page, server):
    page.emulate_media(color_scheme="dark")
    article = visit(page, server.address("1-counting/01-outcomes"))
    hint, unopened = article.locator("details:not(.admonition, .live-scratch, .asked *)").all()[:2]
    assert not hint.locator("p").first.is_visible()
    hint.locator("summary").press("Enter")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.dataset.theme") == "light"
    assert hint.locator("p").first.is_visible()
    assert not unopened.is_visible()
