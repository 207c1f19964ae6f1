"""From a key press to the redrawn picture, in a real JupyterLab, beside a slider that only updates a label."""

import os
import sys
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from lab import CONTROLS, chromium, command, private_jupyter, run_all, serving, shown_notebook, there_and_back
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import TimeoutError as NoRedraw

from pokerprob import explorers

BARE = """
import ipywidgets as widgets
from pokerprob import explorers

slider, label = widgets.IntSlider(min=0, max=12, value=5), widgets.HTML("5")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
widgets.VBox([slider, label])
"""
# The clock runs in the page, and stops when the new picture has been laid out.
WATCH = """picture => {
    window.redraws = [];
    for (const input of ['keydown', 'mousemove'])
        document.addEventListener(input, () => { window.moved = performance.now() }, true);
    window.watcher?.disconnect();
    window.watcher = new MutationObserver(() => {
        picture.getBoundingClientRect();
        redraws.push(performance.now() - moved);
    });
    watcher.observe(picture, {childList: true});
}"""
PRESSES = int(os.environ.get("PRESSES", 12))
IN_A_TURN, DRAG_STEPS, ON_A_PAGE = 4, 20, 4
# Where a new digit makes a new hand, board or range: the last rank, or the last digit of a weight.
SELECT_LAST_RANK = """box => {
    const place = box.value.search(/[0-9TJQKA][^0-9TJQKA]*$/);
    box.setSelectionRange(place, place + 1);
}"""
AT_AN_END = """control => control.options
    ? [0, control.length - 1].includes(control.selectedIndex)
    : [+control.ariaValueMin, +control.ariaValueMax].includes(+control.ariaValueNow)"""


def next_keys(control):
    """Keys that keep giving a control a new value, so that no stored answer is timed."""
    kind = control.evaluate("element => element.type ?? 'slider'")
    if kind == "text":
        for digit in cycle("23456789"):
            before = control.input_value()
            control.evaluate(SELECT_LAST_RANK)
            if before[control.evaluate("box => box.selectionStart")] != digit:
                yield digit
    onward, back = there_and_back(control)
    while True:
        yield onward
        if kind in ("slider", "select-one") and control.evaluate(AT_AN_END):
            onward, back = back, onward


def delays_of(page, box, control, keys):
    """One turn's times from a key press to the new picture. A sentence that refuses the input is not timed."""
    picture = box.locator(".widget-html-content").last
    picture.evaluate(WATCH)
    control.focus()
    page.wait_for_timeout(150)  # for the page to scroll to it
    delays = []
    for key in islice(keys, 5 * PRESSES):
        page.keyboard.press(key)
        try:
            page.wait_for_function("redraws.length", polling=100, timeout=1000)
        except NoRedraw:
            continue  # the new value has the same picture
        delay = page.evaluate("redraws.splice(0)")[-1]
        if not picture.locator("[role=status]").count():
            delays.append(delay / 1000)
        if len(delays) == IN_A_TURN:
            return delays
    raise RuntimeError(f"Only {len(delays)} new pictures came from {control.evaluate('element => element.outerHTML')}")


def beside_bare(page, box, control, bare):
    """A control's median delay, and the bare slider's. The machine's speed drifts, so the two take turns."""
    sides = [(box, control), (bare, bare.locator(CONTROLS))]
    keys, delays = [next_keys(moved) for _, moved in sides], [[], []]
    for _ in range(PRESSES // IN_A_TURN):
        for side, own_keys, own_delays in zip(sides, keys, delays, strict=True):
            own_delays += delays_of(page, *side, own_keys)
    return tuple(map(median, delays))


def lag_after_drag(page, box):
    """How long the picture goes on changing once a dragged slider stops. A queue of redraws would make this long."""
    if not box.locator(".noUi-handle").count():
        return None
    picture, handle = box.locator(".widget-html-content").last, box.locator(".noUi-handle").first
    picture.evaluate(WATCH)
    handle.hover()
    track = box.locator(".noUi-base").first.bounding_box()
    page.mouse.down()
    for end in (0, 1, 0, 1, 0, 1):
        page.mouse.move(track["x"] + end * track["width"], track["y"], steps=DRAG_STEPS)
    page.mouse.up()
    page.wait_for_timeout(1500)
    lag, dragged_to = page.evaluate("redraws.at(-1)") / 1000, picture.inner_html()
    for key in there_and_back(handle):
        handle.press(key)
        page.wait_for_timeout(500)
    assert picture.inner_html() == dragged_to, "The drag left a stale picture."
    return lag


def start_afresh(page, place, box):
    """Run an explorer's cell again, so that each control is timed with the others at their first values."""
    box.evaluate("box => box.classList.add('stale')")
    page.evaluate("place => { jupyterapp.shell.currentWidget.content.activeCellIndex = place }", place)
    command(page, "notebook:run-cell")
    page.locator(".jp-CodeCell").nth(place).locator(".pokerprob-explorer:not(.stale) .widget-html").nth(1).wait_for()
    page.wait_for_timeout(300)


@contextmanager
def beside_a_bare_slider(sources):
    """A page on which the bare slider and each of these cells has run, and their widgets."""
    with TemporaryDirectory() as folder, chromium() as browser:
        home = Path(folder)
        launch = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--log-level=CRITICAL"]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [new_code_cell(source) for source in [BARE, *sources]]
        nbformat.write(new_notebook(cells=cells, metadata=kernel), home / "all.ipynb")
        with serving(launch, private_jupyter(home), browser, cwd=home) as page:
            page.wait_for_selector(".jp-Launcher")
            command(page, "docmanager:open", path="all.ipynb")
            boxes = shown_notebook(page, "all.ipynb").locator(".jp-OutputArea-output > .widget-vbox")
            run_all(page)
            boxes.nth(len(sources)).wait_for()
            yield page, boxes


def redraw_times(names):
    """For each explorer: whether it plots, its slowest control, that delay, the bare slider's, and a drag's lag."""
    # A long page slows both sides alike, which would flatter the ratio.
    for start in range(0, len(names), ON_A_PAGE):
        yield from _on_one_page(names[start : start + ON_A_PAGE])


def _on_one_page(names):
    with beside_a_bare_slider([f"explorers.{name}()" for name in names]) as (page, boxes):
        for place, name in enumerate(names, start=1):
            box, bare = boxes.nth(place), boxes.first
            plots = box.locator(".widget-html-content").last.locator("svg").count() > 0
            delays = {}
            for number, control in enumerate(explorers.describe(name).controls.values()):
                delays[control.label] = beside_bare(page, box, box.locator(CONTROLS).nth(number), bare)
                start_afresh(page, place, box)
            slowest = max(delays, key=lambda label: delays[label][0] / delays[label][1])
            yield name, plots, slowest, *delays[slowest], lag_after_drag(page, box)
