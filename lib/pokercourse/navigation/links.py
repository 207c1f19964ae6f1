"""The Markdown that leads a reader through the course: the routes, the contents, and each lesson's "Next"."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..layout import START_PAGE
from ..outline import Notebook, Outline
from ..routes import Route
from .order import Visit, parts_of, reading_order, visits

_PLACE = re.compile(r"<!-- *course\.toml: *(routes|contents|next) *-->")
_NEXT = "**Next:**"

# From a lesson's path and the number of a part to the path of the page that holds that part.
PartPath = Callable[[str, int], str]


def _one_notebook(lesson: str, part: int) -> str:
    return lesson


def add_navigation(cells: list[NotebookNode], name: str, outline: Outline, part_path: PartPath = _one_notebook) -> None:
    """Fill each place in the notebook `name`. A numbered lesson that has no "Next" of its own gains one."""
    page = next((one for one in outline.notebooks if one.path == name), None)
    if page is None:
        return
    prose = [cell for cell in cells if cell.cell_type == "markdown"]
    has_next = any(_NEXT in cell.source or "next" in _PLACE.findall(cell.source) for cell in prose)
    writers: dict[str, Callable[[Outline, str], str]] = {
        "routes": routes_list,
        "contents": _contents,
        "next": partial(_next, part_path=part_path),
    }
    for cell in prose:
        cell.source = _PLACE.sub(lambda place: writers[place[1]](outline, page.path), cell.source)
    if outline.routes and page.number and page in outline.lessons and not has_next:
        if not prose or prose[-1] is not cells[-1]:
            cells.append(new_markdown_cell(id="next-in-the-course"))
        cells[-1].source = f"{cells[-1].source.rstrip()}\n\n{_next(outline, name, part_path)}".lstrip()


def routes_list(outline: Outline, here: str) -> str:
    """Each route's lessons in order, with links from the page `here`."""
    entries = []
    for route in outline.routes:
        taken = parts_of(route.meetings, outline)
        steps = [
            _link(f"{one.number:02}" if one.number else one.title, one.path, here) + parts_label(one, taken)
            for one in reading_order(outline, route)
            if one.number != 0 and one not in outline.homeworks
        ]
        entries.append(f"- **{route.title}**{f': {route.summary}' if route.summary else ''}. {', '.join(steps)}.")
    return "\n".join(entries)


def _contents(outline: Outline, here: str) -> str:
    rows = ["| Unit | Lesson | The question |", "| :-- | :-- | :-- |"]
    headings = {unit.lessons[0]: f"**{unit.heading}**" for unit in outline.units}
    for one in reading_order(outline):
        if one.folder != posixpath.dirname(here):
            link = _link(f"{one.number:02} {one.title}" if one.number else one.title, one.path, here)
            cells = (cell.replace("|", r"\|") for cell in (headings.get(one, ""), link, one.question))
            rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(rows)


def exits(outline: Outline, here: str, part_path: PartPath) -> dict[int, str]:
    """For each part of the lesson after which a route leaves it, the way on."""
    lines = defaultdict(list)
    for route in outline.routes:
        for visit, way in _ways_on(outline, here, route, part_path):
            if way:
                lines[visit.page.part_numbers(visit.parts)[-1]].append(
                    f"The route **{route.title}** goes from here to {way}."
                )
    return {part: "\n\n".join(found) for part, found in lines.items()}


def _next(outline: Outline, here: str, part_path: PartPath) -> str:
    """A line for each way on. A notebook that is on no route leads to the one after it in the contents."""
    routes_by_way = defaultdict(list)
    start = next((one for one in outline.lessons if one.path == START_PAGE), None)
    end = "You have reached the end." + (
        f" {_link('The start page', start.path, here)} lists all the rest." if start else ""
    )
    for route in outline.routes:
        ways = list(_ways_on(outline, here, route, part_path))
        for visit, way in ways:
            when = parts_label(visit.page, visit.parts[-1:], "after ") if len(ways) > 1 else ""
            routes_by_way[way or end].append(route.title + when)
    if len(routes_by_way) > 1:
        return "\n".join([_NEXT, "", *(f"- {' / '.join(titles)}: {way}" for way, titles in routes_by_way.items())])
    only = next(iter(routes_by_way), None) or next((way for _, way in _ways_on(outline, here, None, part_path)), None)
    return f"{_NEXT} {only or end}"


def _ways_on(outline: Outline, here: str, route: Route | None, part_path: PartPath) -> Iterator[tuple[Visit, str]]:
    """Each of the route's visits to `here`, with what follows it: any homeworks, and then one lesson."""
    order = visits(outline, route)
    for at, visit in enumerate(order):
        if visit.page.path != here:
            continue
        steps = []
        for page, parts in order[at + 1 :]:
            words = f"Lesson {page.number:02}, {page.title}" if page.number else page.title
            link = _link(words, part_path(page.path, page.part_numbers(parts)[0]), here)
            steps.append(link + parts_label(page, parts))
            if page not in outline.homeworks:
                break
        yield visit, ", and then ".join(steps)


def parts_label(lesson: Notebook, taken: Collection[str], lead: str = "") -> str:
    """Which of the lesson's parts are taken, unless all are."""
    numbers = [str(number) for number in lesson.part_numbers(taken)]
    return f" ({lead}Part{'s' * (len(numbers) > 1)} {_listed(numbers)})" if len(numbers) < lesson.parts else ""


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _link(words: str, target: str, here: str) -> str:
    path = posixpath.relpath(f"/{target}", f"/{posixpath.dirname(here)}")
    return f"[{words.replace('[', '(').replace(']', ')')}]({quote(path)})"
