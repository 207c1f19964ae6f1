"""Finding one's way in the real book, on a phone: the front page, parts, terms, search, and reading with no network."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect
from reader import answer, come_to, cut_off, raw_tex, serious_violations, slots, visit
from static_site import static_site

from pokercourse.book.offline import write_offline_worker

pytestmark = pytest.mark.slow

START, SEAT = "0-start/00-start-here", "10-continuous-chance/24-waiting-for-a-seat"


def expect_marked(page, words):
    page.wait_for_load_state()
    page.evaluate("typeset()")
    passage = page.locator(":target")
    expect(passage).to_contain_text(words)
    expect(passage).to_be_in_viewport()
    assert passage.evaluate("passage => getComputedStyle(passage).backgroundColor") == "rgb(251, 238, 184)"


def test_the_front_page_catches_a_mistake_and_remembers_the_reader(warm_page, server):
    page = warm_page
    article = visit(page, server.address("index"))
    page.evaluate("localStorage.clear()")
    article.get_by_text("48%").tap()
    expect(article.get_by_text("counted twice")).to_be_visible()

    page.goto(f"{server.address(SEAT)}#exercise-7-fourth-on-the-list")
    page.wait_for_url(re.compile(r"\.part2\.html#exercise-7"))
    expect(answer(page.locator(":target [data-kind=exercise]"), "0.658")).to_contain_text("✓")
    # The name that the work had when the lesson was one page
    assert page.evaluate(f"Object.keys(localStorage).some(key => key.includes(' answer {SEAT} fourth '))")
    article = visit(page, server.address("index"))
    lesson = article.locator(f"[data-lesson='{SEAT}']")
    expect(lesson).to_contain_text(re.compile(r"Poisson process1 of \d\d questions right"))
    article.get_by_role("link", name="Carry on where you stopped").tap()
    page.get_by_role("link", name="Next: Part 3").tap()
    expect(page.locator("article h1")).to_contain_text("(part 3)")


def test_a_route_is_remembered_and_can_be_followed_out_of_a_lesson_and_back(warm_page, server):
    page = warm_page
    route = visit(page, server.address("index")).locator(".routes details", has_text="With calculus")
    route.locator("summary").tap()
    assert route.locator(".number").all_text_contents()[:4] == ["01", "02", "04", "02"]
    route.get_by_role("link", name="(Part 1)").first.tap()
    page.locator(".exits").get_by_role("link", name="Lesson 04").tap()
    page.wait_for_url(re.compile("04-outs"))
    article = visit(page, server.address("2-cards-to-come/04-outs.part2"))
    article.locator("li", has_text="With calculus").get_by_role("link", name="Lesson 02").tap()
    expect(page.locator("article h1")).to_contain_text(re.compile(r"02 .*\(part 2\)"))
    visit(page, server.address("index"))
    expect(page.locator(".routes details[open] summary b")).to_have_text(["With calculus"])


def test_a_term_shows_its_meaning_and_one_switch_opens_the_code(warm_page, server):
    page = warm_page
    article = visit(page, server.address(SEAT))
    article.locator("a.term[href$='term-Density']").first.tap()
    expect(page.get_by_role("dialog", name="Meaning")).to_contain_text("A curve whose area")
    page.get_by_role("button", name="Close").tap()
    expect(page.get_by_role("dialog", name="Meaning")).to_be_hidden()
    boxed = [article.locator(f"blockquote {part}").first for part in ("p", "div.math mjx-math")]
    assert len({part.evaluate("part => getComputedStyle(part).color") for part in boxed}) == 1

    assert article.locator("details.hide[open]").count() == 0
    article.get_by_label("Show all the code").check()
    article = visit(page, server.address(f"{SEAT}.part2"))
    assert article.locator("details.hide[open]").count() == article.locator("details.hide").count() > 0
    article.get_by_label("Show all the code").uncheck()


def test_a_poker_word_in_a_live_question_shows_its_meaning(warm_page, server):
    article = visit(warm_page, server.address("2-cards-to-come/04-outs"))
    article.locator(".live-slot a.term[href$='term-Out']").first.tap()
    expect(warm_page.get_by_role("dialog", name="Meaning")).to_contain_text("would complete your draw")


def test_a_short_formula_is_not_parted_from_itself_or_its_full_stop(warm_page, server):
    article = visit(warm_page, server.address("homework"))
    lines = """async (article, text) => {
        article.innerHTML = Array.from({length: 120}, (_, n) => `<p style="width: ${120 + n}px">${text}</p>`).join('');
        await typeset(article);
        return [...article.children].map(line => {
            const stop = new Range(), glyphs = line.querySelectorAll('mjx-c');
            const texts = [line.firstElementChild.lastChild, line.lastChild];
            stop.selectNodeContents(texts.find(text => text.data?.startsWith('.')));
            const lefts = [...glyphs, stop].map(part => part.getClientRects()[0].left);
            return lefts.every((left, place) => !place || left > lefts[place - 1]);
        });
    }"""
    assert article.evaluate(lines, r'It follows that <span class="math">\(t + s = 0\)</span>. On') == [True] * 120


@pytest.mark.parametrize(
    "text",
    [
        r'So it is <span class="math">\(P(T > 20 \mid T > 10) = G(10) + G(20) + 1\)</span>',
        r'So it is Normal(<span class="math">\(\mu\)</span>, 1)',
        r'So it is <a class="term">Normal</a>(<span class="math">\(\mu\)</span>, 1)',
    ],
)
def test_a_line_does_not_end_inside_a_short_bracket(warm_page, server, text):
    article = visit(warm_page, server.address("homework"))
    lines = """async (article, text) => {
        article.innerHTML = Array.from({length: 120}, (_, n) => `<p style="width: ${90 + n}px">${text}</p>`).join('');
        await typeset(article);
        return [...article.children].map(line => {
            const name = new Range(), texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
            while (texts.nextNode()) if (texts.currentNode.data.includes('Normal')) name.selectNode(texts.currentNode);
            const glyphs = [...line.querySelectorAll('mjx-c')].slice(0, 12).map(glyph => glyph.getBoundingClientRect());
            const lefts = [...[...name.getClientRects()].slice(-1), ...glyphs].map(box => box.left);
            return lefts.every((left, place) => !place || left > lefts[place - 1]);
        });
    }"""
    assert article.evaluate(lines, text) == [True] * 120


def test_a_search_and_a_citation_land_on_the_passage(warm_page, server, book):
    page = warm_page
    page.goto(f"{(book / 'search.html').as_uri()}?q=memoryles")
    expect(page.locator(".found a").first).to_contain_text("Memoryless")
    assert page.locator(".found a").first.bounding_box()["x"] >= 12
    assert raw_tex(visit(page, f"{server.address('search')}?q=chi-squared").or_(page.locator(".found")).last) == []
    page.goto(f"{server.address('search')}?q=law+of+total+variance")
    results = page.locator("#search-results")
    page.evaluate("typeset()")
    assert results.locator("li").first.locator("div.math mjx-container").count() == 1
    assert raw_tex(results) + cut_off(results) == []
    results.locator("a").first.tap()
    page.wait_for_url(re.compile("23-what"))
    expect_marked(page, "The law of total variance. If")

    for name, entry, words in [
        ("glossary", "#term-Hazard-rate + dd", "Hazard rate."),
        ("formulas", "p:has(strong:text('The inspection paradox'))", "The inspection paradox."),
    ]:
        visit(page, server.address(name)).locator(entry).get_by_role("link", name="Lesson 24").tap()
        page.wait_for_url(re.compile("24-waiting"))
        expect_marked(page, words)
    page.goto(f"{server.address('search')}?q=<b>bayes</b>")
    assert serious_violations(page.locator("#search-results"), ".bd-search-container") == []


def test_a_saved_book_works_with_no_network_and_changes_edition_whole(phone, book, tmp_path):
    copy = shutil.copytree(book, tmp_path / "my book")
    with phone() as context, static_site(tmp_path) as server:
        page, root = context.new_page(), f"{server.url}/my%20book/"
        status = page.locator(".offline [role=status]")
        server.missing.append("glossary")
        page.goto(root)
        page.get_by_role("button", name=re.compile(r"offline use \(\d\d MB\)")).tap()
        expect(status).to_contain_text("not saved yet", timeout=90_000)
        server.missing.clear()
        page.get_by_role("button", name="Try again").tap()
        expect(status).to_contain_text("The whole book is saved", timeout=90_000)

        # The server refuses everything, and the browser's own cache is emptied.
        server.missing.append("/")
        context.new_cdp_session(page).send("Network.clearBrowserCache")
        assert raw_tex(visit(page, f"{root}3-low-boards/07-overcards.html")) == []
        expect(answer(slots(page, "exercise").first, "C(29, 3)")).to_contain_text("✓")
        come_to(slots(page, "explorer").first)
        come_to(slots(page, "practice"))

        server.missing.clear()
        (copy / "offline-worker.js").unlink()
        for name in ("homework.html", "glossary.html"):
            (copy / name).write_text((copy / name).read_text().replace("</h1>", " anew</h1>"))
        write_offline_worker(copy)
        arrived = (copy / "glossary.html").read_bytes()
        update = """async () => {
            const saved = await navigator.serviceWorker.ready;
            const worker = (await saved.update()).installing;
            if (worker) await new Promise(done => worker.addEventListener('statechange', done));
        }"""
        shutil.copy(book / "glossary.html", copy)  # the upload is half done
        page.evaluate(update)
        expect(visit(page, f"{root}homework.html")).not_to_contain_text(re.compile("anew|new edition"))
        uploaded = (copy / "glossary.html").stat().st_mtime
        (copy / "glossary.html").write_bytes(arrived)
        os.utime(copy / "glossary.html", (uploaded, uploaded))  # so the server will say that it has not changed
        page.evaluate(update)
        page.evaluate(update)  # the first may have joined a try that the visit began
        expect(page.locator("article h1")).not_to_contain_text("anew")
        page.get_by_role("button", name="Switch to it").tap()
        expect(page.locator("article h1")).to_contain_text("anew", timeout=90_000)
        page.goto(root)
        expect(page.locator("[data-lesson$=overcards]")).to_contain_text("1 of")
        page.get_by_role("button", name="Remove the saved copy").tap()
        page.get_by_role("button", name="offline use").wait_for()
