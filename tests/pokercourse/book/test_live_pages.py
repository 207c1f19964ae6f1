"""What a live page does when things go wrong, what it remembers, and whether its Python agrees with ours."""

import json
import random
import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from reader import (
    answer,
    as_typed,
    ask_python,
    come_to,
    cut_off,
    page_with_a_disk_cache,
    raw_tex,
    serious_violations,
    slots,
    spec_of,
    visit,
)
from static_site import compressed_size
from studying import begin_exam, choose, come_to_steps, give, hand_in, in_hand, miss_twice, move, walk_through

import pokerbank
from pokerbank.study.attempts import ProgressFile
from pokercourse.book.live.browser import pictures
from pokercourse.lessons.blocks import exercises_in
from support import LESSONS, source

pytestmark = pytest.mark.slow

START, PRACTICE, RECIPES = "0-start/00-start-here", "0-start/practice", "1-counting/02-matching-ranks"
HOUSE = """@pp.recipe
def my_full_house(choose):
    big = choose.rank("big")
    small = choose.rank("small", but=big)
    three = choose.cards(3, "three", rank=big)
    return three + %s"""


def specs(book, name, kind):
    pages = "".join(path.read_text() for path in sorted(book.glob(f"{name.removesuffix('.ipynb')}.*html")))
    soup = BeautifulSoup("".join(re.findall(r'<div class="live-slot.*?</div>', pages)), "html.parser")
    return [json.loads(slot["data-spec"]) for slot in soup.select(f"[data-kind={kind}]")]


def test_a_first_verdict_is_a_small_download_and_a_later_page_is_none(browser, server):
    server.sent.clear()
    with page_with_a_disk_cache(browser) as page:
        visit(page, server.address(LESSONS[0]))
        answer(slots(page, "exercise").first, "52*51/7")
        assert not [path for path in server.sent if path.name.startswith(("numpy", "bank"))]
        assert sum(map(compressed_size, server.sent)) <= 7_000_000

        server.sent.clear()
        visit(page, server.address(START))
        box = slots(page, "exercise").first
        expect(answer(box, "1/13")).to_contain_text("That is the chance of one rank")
        expect(answer(box, "13/52")).to_contain_text("✓ Right.")
        expect(answer(box, "<b>bold</b>")).to_have_attribute("data-status", "unreadable")
        assert box.locator("b").count() == 0
        assert not [path for path in server.sent if "pyodide" in str(path) or path.name == "library.zip"]


def test_answers_survive_a_reload_and_two_tabs(page, server):
    other = page.context.new_page()
    for tab in (page, other):
        visit(tab, server.address(LESSONS[0]))
    verdict = answer(slots(page, "exercise").nth(0), "7").text_content()
    slots(other, "exercise").nth(1).get_by_label("Your answer").fill("half typed")
    expect(slots(page, "exercise").nth(1).get_by_label("Your answer")).to_have_value("half typed")
    other.close()
    page.reload()
    expect(slots(page, "exercise").nth(0).locator(".pp-reply").first).to_have_text(verdict)
    kept = [slots(page, "exercise").nth(n).get_by_label("Your answer").input_value() for n in (0, 1)]
    assert kept == ["7", "half typed"]


def test_a_recipe_draws_its_wrong_hand_and_an_endless_loop_is_stopped(page, server):
    page.clock.install()
    article = visit(page, server.address(RECIPES))
    box = slots(page, "exercise").filter(has_not=page.get_by_label("Your answer")).first
    reply = answer(box, HOUSE % '(one := choose.card("one", rank=small)) + choose.card("two", rank=small, but=one)')
    assert reply.get_attribute("data-status") in ("mistake", "wrong")
    expect(box.locator(".live-picture")).to_contain_text("counted more than once")
    assert box.locator(".live-picture [role=img]").count() >= 5
    assert cut_off(article) == []
    page.reload()
    expect(box.locator(".live-picture")).to_contain_text("counted more than once")
    assert box.locator("textarea").evaluate("box => box.scrollWidth <= box.clientWidth")
    box.locator("textarea").fill("")
    box.get_by_role("button", name="Put the template back").tap()
    expect(box.locator("textarea")).to_have_value(spec_of(box)["blank"])

    other = slots(page, "exercise").filter(has=page.locator(".live-scratch")).first
    other.get_by_text("work it out in Python").tap()
    for end in (lambda: page.clock.fast_forward(121_000), box.get_by_role("button", name="Stop").click):
        box.locator("textarea").fill("while True: pass")
        box.get_by_role("button", name="Check").click()
        expect(reply).to_contain_text(re.compile("Running your code|Still running"))
        other.get_by_role("button", name="Check").last.click()
        expect(other.locator(".pp-reply").last).to_contain_text("Waiting for the code in another box")
        end()
        expect(reply).to_contain_text(re.compile("was stopped.*never ends"))
        expect(other.locator(".pp-reply").last).to_contain_text("Not attempted", timeout=90_000)
    expect(answer(box, HOUSE % 'choose.cards(2, "two", rank=small)')).to_contain_text("✓")


def test_python_compiles_no_module_twice_as_it_starts(warm_page, server):
    visit(warm_page, server.address(START))
    spared = "import zipimport; print(zipimport._compile_source.cache_info().hits)"
    (reply,) = ask_python(warm_page, "code.check", [{"answer": spared, "setup": "", "check": ""}])
    plain = (
        "import sys; print(sum('python314.zip' in (getattr(m, '__file__', '') or '') for m in sys.modules.values()))"
    )
    (loaded,) = ask_python(warm_page, "code.check", [{"answer": plain, "setup": "", "check": ""}])
    assert int(reply["printed"]) > 0.8 * int(loaded["printed"]) > 80


def test_a_number_can_be_worked_out_in_python(warm_page, server):
    page = warm_page
    visit(page, server.address(START))
    box = slots(page, "exercise").first
    typed = answer(box, "1/13")
    box.get_by_text("work it out in Python").tap()
    expect(answer(box, "print(“<i>so</i>”)\nheart_chance = 13 / 52", 1)).to_contain_text("✓ Right.")
    expect(box.locator("pre")).to_have_text("<i>so</i>")
    expect(box.locator("textarea").last).to_have_css("text-indent", "0px")  # any other would look like Python's
    expect(typed).to_be_empty()
    page.reload()
    expect(box).to_contain_text("✓")
    expect(box).not_to_contain_text("✗")

    check = box.get_by_role("button", name="Check").first
    check.evaluate("check => check.scrollIntoView({block: 'end', behavior: 'instant'})")
    check.tap()
    expect(typed).to_contain_text("✗")
    expect(typed).to_be_in_viewport(ratio=0.95)
    expect(box).not_to_contain_text("✓")


@pytest.mark.parametrize("lost", ["page.js", "worker.js", "library.zip", "pyodide.asm.wasm", "python_stdlib.zip"])
def test_a_page_whose_python_fails_says_so_and_can_be_read(page, server, lost):
    server.missing.append(lost)
    article = visit(page, server.address(START))
    expect(article.locator("[data-live]")).to_contain_text("Python could not start", use_inner_text=True)
    assert not re.search("pokercourse start|Failed to fetch", article.locator("[data-live]").inner_text())
    expect(article.locator(".tag_answer")).to_be_visible()
    assert article.locator(".pp-box :is(input, textarea):visible").count() == 0
    if lost == "library.zip":
        server.missing.clear()
        with page.expect_navigation():
            article.get_by_role("button", name="Try again").first.tap()
        expect(answer(slots(page, "exercise").first, "1/4")).to_contain_text("✓")


@pytest.mark.parametrize("name", [PRACTICE, "3-low-boards/07-overcards"])
def test_practice_that_cannot_load_offers_to_try_again_and_names_no_command(page, server, name):
    server.missing.append("library.zip")
    visit(page, server.address(name))
    section = slots(page, "practice").locator("xpath=..")
    section.scroll_into_view_if_needed()
    expect(section.get_by_role("button", name="Try again").first).to_be_visible()
    assert "pokercourse start" not in section.inner_text()


def test_an_explorer_without_numpy_keeps_its_still_picture(page, server):
    server.missing.append("numpy")
    figure = visit(page, server.address("3-low-boards/07-overcards")).locator("figure.still").first
    figure.scroll_into_view_if_needed()
    expect(figure.locator("figcaption")).to_contain_text("could not run")
    expect(figure.locator(".still-picture")).to_be_visible()
    server.missing.clear()
    figure.get_by_role("button", name="Try again").tap()
    figure.locator(".live-controls").wait_for()


def test_a_full_store_is_reported(warm_page, server):
    page = warm_page
    page.add_init_script("Storage.prototype.setItem = key => { if (key.startsWith('poker')) throw Error('Full') }")
    visit(page, server.address(START))
    expect(answer(slots(page, "exercise").first, "1/4")).to_contain_text("✓")
    expect(page.get_by_role("alert")).to_contain_text("will be lost")


def solve(tab, lesson, rightly):
    panel = come_to(slots(tab, "practice"))
    variant = choose(panel, lesson)
    reply = give(panel, variant.answer if rightly else variant.mistakes[0].value)
    expect(reply).to_contain_text("mastered this" if rightly else variant.mistakes[0].nudge)


def test_a_stuck_reader_is_led_on_and_one_export_moves_all_their_work(warm_page, server):
    page = warm_page
    visit(page, server.address(START))
    answer(slots(page, "exercise").first, "26/104")
    article = visit(page, server.address(PRACTICE))
    box = come_to(slots(page, "practice"))
    choose(box, 8)
    hard = come_to_steps(box)
    walk_through(box, hard)
    miss_twice(box, hard)
    box.get_by_label("Your answer", exact=True).fill("1 - 2/")
    begin_exam(come_to(slots(page, "exam")), "1/977")
    page.evaluate("typeset()")
    assert raw_tex(article) + cut_off(article) == []
    with page.expect_download() as download:
        come_to(slots(page, "progress")).get_by_role("button", name="Export my work").tap()
    box.locator(".pp-heading a").first.tap()
    expect(page.locator(":target :is(h2, h3, h4)").first).to_contain_text(hard.problem.section)

    for is_cleared in (False, True):
        if is_cleared:
            page.evaluate("localStorage.clear()")
        article = visit(page, server.address(PRACTICE))
        box, progress, exam = (come_to(slots(page, kind)) for kind in ("practice", "progress", "exam"))
        if is_cleared:
            progress.locator("[type=file]").set_input_files(download.value.path())
            expect(progress.get_by_role("status")).to_contain_text("other work brought in")
        expect(box.get_by_label("Your answer", exact=True)).to_have_value("1 - 2/")
        expect(box).to_contain_text("Now finish")
        expect(exam.get_by_role("timer")).to_be_visible()
        assert in_hand(box) == hard
    assert move(box, "An easier problem").problem.level < hard.problem.level
    hand_in(exam, "1/977")
    page.evaluate("typeset()")
    assert raw_tex(article) + cut_off(article) + serious_violations(article) == []
    visit(page, server.address(START))
    expect(slots(page, "exercise").first.get_by_label("Your answer")).to_have_value("26/104")
    page.evaluate("localStorage.clear()")


def test_progress_joins_two_tabs_a_reload_and_the_notebooks_file(page, server, tmp_path):
    other = page.context.new_page()
    for tab, lesson, rightly in [(page, 4, True), (other, 8, False)]:
        visit(tab, server.address(PRACTICE))
        solve(tab, lesson, rightly)
    other.close()
    expect(come_to(slots(page, "progress"))).to_contain_text("made once")
    page.reload()
    progress = come_to(slots(page, "progress"))
    expect(progress).to_contain_text("You have mastered 1 of")

    file = ProgressFile(tmp_path / "theirs.jsonl")
    file.add(pokerbank.problems(7)[0].id, 1, "right")
    clean = file.path.read_bytes()
    for data, said in [
        (b"\x89PNG\r\n", "no practice"),
        (b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n") + b'{"version": 1, "ti', "New to this browser: 1. Lines that"),
        (clean, "New to this browser: 0."),
        (clean * 150_000, "over 12 MB"),
    ]:
        file.path.write_bytes(data)
        progress.locator("[type=file]").set_input_files(file.path)
        expect(progress.get_by_role("status")).to_contain_text(said)
    expect(progress).to_contain_text("You have mastered 2 of")
    with page.expect_download() as download:
        progress.get_by_role("button", name="Export my work").tap()
    assert download.value.suggested_filename == "practice-progress.jsonl"
    lessons = {problem.id: problem.lesson for problem in pokerbank.problems()}
    exported = [(lessons[one.problem], one.result) for one in ProgressFile(download.value.path()).attempts()]
    assert exported == [(4, "right"), (8, "wrong"), (7, "right")]


def test_the_browsers_python_takes_every_solution_that_it_can_run(warm_page, server, book):
    page = warm_page
    visit(page, server.address(START))
    requests = []
    for name in LESSONS:
        solutions = {exercise.id: exercise.solution for exercise in exercises_in(source(name).cells)}
        coded = [spec for spec in specs(book, name, "exercise") if "program" in spec]
        requests += [{"answer": solutions[spec["id"]], **spec["program"]} for spec in coded]
    replies = ask_python(page, "code.check", requests, "numpy")
    failed = [
        (one["answer"], reply["text"])
        for one, reply in zip(requests, replies, strict=True)
        if reply["status"] != "right"
    ]
    assert [fault for fault in failed if not re.search("NameError|ModuleNotFoundError", fault[1])] == []
    assert len(failed) < len(requests) / 8  # those that call SciPy, whose answers go in the text box


def test_the_browsers_32_bit_python_draws_the_same_pictures(warm_page, server, book):
    page = warm_page
    visit(page, server.address(START))
    chance, requests = random.Random(1), []
    for call in {spec["call"]: None for name in LESSONS for spec in specs(book, name, "explorer")}:
        for pick in (min, max, chance.choice, chance.choice, chance.choice):
            settings = {
                one["name"]: one["value"] if one["kind"] == "text" else pick(range(len(one["options"]) or 2))
                for one in pictures.controls(call)
            }
            requests.append({"call": call, "settings": settings})
    replies = ask_python(page, "pictures.draw", requests, "numpy")
    assert len(requests) > 100
    assert [one for one, reply in zip(requests, replies, strict=True) if reply != pictures.draw(**one)] == []


def test_the_browsers_python_sets_and_judges_every_problem(warm_page, server):
    page = warm_page
    visit(page, server.address(START))
    looks, checks, solutions = [], [], []
    for problem in pokerbank.problems():
        panel, parts = {"panel": problem.id, "wanted": problem.id, "lines": []}, problem.variant(1).parts
        held = {"problems": [[problem.lesson, problem.id]], "seed": 1, "open": [], "missed": None, "why": "onward"}
        looks.append({**panel, "action": "look", "details": {"held": held | {"lesson": 0, "every_part": False}}})
        for place, part in enumerate(parts):
            answers = [as_typed(one.answer) for one in parts[: place + 1]]
            checks += [{**panel, "action": "check", "details": {"answers": answers}}] * part.key.is_judged
            solutions.append({**panel, "action": "help", "details": {"place": place, "step": len(part.hints)}})
            for at, step in enumerate(part.steps):
                details = {"answers": [as_typed(step.answer)], "within": [place, at]}
                checks.append({**panel, "action": "check", "details": details})
    views, replies, helps = (
        [done["result"] for done in ask_python(page, "practice.act", requests, "bank")]
        for requests in (looks, checks, solutions)
    )
    assert [one for one, reply in zip(checks, replies, strict=True) if reply["status"] != "right"] == []

    parts = [part for one in views for part in one["view"]["parts"]]
    texts = [*(one["view"]["prompt"] for one in views), *(part["prompt"] + "".join(part["options"]) for part in parts)]
    article = page.locator("article.bd-article")
    shown = "".join(f'<div class="live-slot pp-box">{text}</div>' for text in texts + helps)
    article.evaluate("(article, shown) => { article.innerHTML = shown; return typeset(article) }", shown)
    assert raw_tex(article) + cut_off(article) == []
