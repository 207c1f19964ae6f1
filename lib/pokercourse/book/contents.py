"""The front page's routes and contents, and the contents in the margin."""

from html import escape
from urllib.parse import quote

from ..layout import START_PAGE
from ..navigation.links import parts_label
from ..navigation.order import visits
from ..outline import Notebook, Outline
from ..routes import Route
from .parts import part_path

REFERENCE = ["formulas", "distributions", "glossary", "library", "homework"]


def routes(outline: Outline) -> str:
    cards = "".join(_route(route, outline) for route in outline.routes)
    return cards and f'## Choose a route\n\n<div class="routes">{cards}</div>'


def _route(route: Route, outline: Outline) -> str:
    """A card that unfolds to the route's lessons in order. One that the route comes back to is listed again."""
    steps = []
    for lesson, taken in visits(outline, route):
        if lesson.number != 0 and lesson not in outline.homeworks:
            page = part_path(lesson.path, lesson.part_numbers(taken)[0]).removesuffix(".ipynb")
            steps.append(_step(lesson, page, lesson.title + parts_label(lesson, taken)))
    about = route.summary[:1].upper() + route.summary[1:]
    summary = f'<b>{escape(route.title)}</b> <span class="topic">{escape(about)}</span>'
    listed = "".join(f"<li>{step}</li>" for step in steps)
    return f'<details><summary>{summary}</summary><ol class="lessons">{listed}</ol></details>'


def _step(lesson: Notebook, page: str, words: str) -> str:
    number = f"{lesson.number:02}" if lesson.number else ""
    return f'<span class="number">{number}</span><a href="{quote(page)}.html">{escape(words)}</a>'


def contents(outline: Outline) -> str:
    """Markdown for each unit's lessons, with their questions and topics."""
    parts = []
    for unit in outline.units:
        parts.append(f'### {unit.heading}\n\n<ul class="lessons">{"".join(map(_entry, unit.lessons))}</ul>')
        entries = [f"Start here <{one.path}>" if one.path == START_PAGE else one.path for one in unit.lessons]
        parts.append(_toctree(unit.heading, entries))
    return "\n\n".join([*parts, _toctree("Reference", REFERENCE)])


def _entry(lesson: Notebook) -> str:
    page = lesson.path.removesuffix(".ipynb")
    about = " · ".join(filter(None, [lesson.title if lesson.question else "", lesson.topic]))
    return (
        f'<li data-lesson="{escape(page)}">{_step(lesson, page, lesson.question or lesson.title)}'
        f'<span class="topic">{escape(about)}</span></li>'
    )


def _toctree(caption: str, entries: list[str]) -> str:
    quoted = caption.replace("'", "''")
    return "\n".join(["```{toctree}", f":caption: '{quoted}'", ":hidden:", "", *entries, "```", ""])
