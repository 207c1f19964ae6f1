"""The live book in Chromium: a first verdict beside Pyodide's bare start, and each explorer's redraw."""

from contextlib import contextmanager
from html import unescape
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from explorer_rows import PRESSES, WATCH, next_keys
from lab import chromium
from playwright.sync_api import TimeoutError as NoRedraw
from reader import CONTROLS, answer, come_to, page_with_a_disk_cache, slots, visit
from static_site import compressed_size, static_site

from pokercourse.book import build_book
from pokercourse.book.downloads import PYODIDE, npm_files, write_files

ROOT = Path(__file__).parents[2]
FIRST, SECOND = "1-counting/01-outcomes.html", "2-cards-to-come/04-outs.html"
RUNS = 11
BARE_WORKER = b"""
import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));
"""
BARE_PAGE = b"""<script>
new Worker('bare.js', {type: 'module'}).onmessage = () => window.done = performance.now()
</script>"""
# A reader who answers the moment that there is a box. Both clocks start when the page is asked for.
ANSWER_AT_ONCE = """new MutationObserver(() => {
    const box = document.querySelector('[data-kind=exercise] textarea');
    if (box && !box.value) { box.value = '52*51/7'; box.closest('.pp-part').querySelector('.pp-main').click() }
    if (document.querySelector('[data-status=wrong], [data-status=mistake]')) window.done ??= performance.now();
}).observe(document, {childList: true, subtree: true})"""


@contextmanager
def served_book():
    with TemporaryDirectory() as folder:
        book = build_book(ROOT, Path(folder), live=True).parent
        with static_site(book) as server, chromium() as browser:
            yield book, server, browser


def first_verdict(book, server, browser):
    """Seconds to a first verdict and to Pyodide's bare start, with empty caches; then bytes for it and a later page."""
    write_files(book / "bare", npm_files(PYODIDE, ["*"]) | {"bare.js": BARE_WORKER, "bare.html": BARE_PAGE})
    times, sizes = {"bare/bare.html": [], FIRST: []}, []
    for _ in range(RUNS):
        for name in times:
            with page_with_a_disk_cache(browser) as page:
                page.add_init_script(ANSWER_AT_ONCE)
                server.sent.clear()
                page.goto(f"{server.url}/{name}")
                times[name].append(page.wait_for_function("window.done", polling=250, timeout=0).json_value() / 1000)
                if name == FIRST:
                    sizes = [sum(map(compressed_size, server.sent))]
                    server.sent.clear()
                    visit(page, f"{server.url}/{SECOND}")
                    answer(slots(page, "exercise").first, "1")
                    sizes.append(sum(map(compressed_size, server.sent)))
    bare, ours = map(median, times.values())
    return ours, bare, *sizes


def _keys(control):
    kind = control.evaluate("control => control.type")
    if kind == "text":
        return next_keys(control)
    if kind in ("range", "select-one"):
        place, last = control.evaluate(
            "one => one.options ? [one.selectedIndex, one.length - 1] : [+one.value, +one.max]"
        )
        up, down = ("ArrowRight", "ArrowLeft") if kind == "range" else ("ArrowDown", "ArrowUp")
        return cycle([up] * (last - place) + [down] * last + [up] * place)
    return cycle(["ArrowDown", "ArrowUp"] if kind == "fieldset" else ["Space"])


def _delay(figure, control):
    """As in JupyterLab: the median time from a key press until a new picture is laid out."""
    page, picture, delays = figure.page, figure.locator(".still-picture"), []
    picture.evaluate(WATCH)
    is_group = control.evaluate("control => control.type == 'fieldset'")
    (control.locator(":checked") if is_group else control).focus()
    for key in islice(_keys(control), 5 * PRESSES):
        page.keyboard.press(key)
        try:
            page.wait_for_function("redraws.length", polling=100, timeout=5000)
        except NoRedraw:
            continue
        delay = page.evaluate("redraws.splice(0)")[-1]
        delays += [] if picture.locator("[role=status]").count() else [delay / 1000]
        if len(delays) == PRESSES:
            break
    return median(delays)


def redraw_time(book, server, browser, name):
    """The delay of an explorer's slowest control, each timed with the others at their first values."""
    call = f"('{name}',"
    lesson = next(path for path in sorted(book.glob("*/*.html")) if call in unescape(path.read_text()))
    page, delays = browser.new_page(), []
    visit(page, f"{server.url}/{lesson.relative_to(book)}")
    figure = come_to(page.locator(f"""[data-kind=explorer][data-spec*="('{name}',"]""").first)
    for control in figure.locator(CONTROLS).all():
        before = control.evaluate_handle(_UNDO)
        delays.append(_delay(figure, control))
        before.evaluate("undo => undo()")
        page.wait_for_function("!document.querySelector('[aria-busy=true]')")
    page.close()
    return max(delays)


_UNDO = """control => {
    const {value, checked, ariaPressed} = control, chosen = control.querySelector('input:checked');
    return () => {
        if (chosen) return chosen.click();
        if (control.checked != checked || control.ariaPressed != ariaPressed) return control.click();
        control.value = value;
        control.dispatchEvent(new Event(control.options ? 'change' : 'input'));
    };
}"""
