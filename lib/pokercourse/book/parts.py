"""A lesson as a page to each part. The first keeps the lesson's own address."""

import posixpath
import re
from collections.abc import Mapping
from html import escape
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from .lessons import title_cell

_CODE_OR_PART = re.compile(r"(?ms)^```.*?^```|^## (?P<heading>Part \d+\b[^\n]*)")


def part_path(lesson: str, number: int) -> str:
    """The page's scripts take this ending off again, so that all the parts keep their work under one name.

    >>> part_path("7-long-run/19-going-broke.ipynb", 2)
    '7-long-run/19-going-broke.part2.ipynb'
    """
    return lesson if number == 1 else f"{lesson.removesuffix('.ipynb')}.part{number}.ipynb"


def in_parts(page: NotebookNode, name: str, exits: Mapping[int, str]) -> dict[str, NotebookNode]:
    """Each page by its path. What comes before Part 1 is on the first, and the summary is on the last.

    `exits` says, by the number of a part, where the routes go that leave the lesson after it.
    """
    headings, parts = _divided(page.cells)
    if len(parts) == 1:
        return {name: page}
    opening = title_cell(page, name)
    title, note = opening.source.split("\n\n")[:2]
    paths = [part_path(name, number) for number in range(1, len(parts) + 1)]
    files = [posixpath.basename(path).removesuffix(".ipynb") for path in paths]
    links = [f'href="{quote(file)}.html">{escape(heading)}</a>' for file, heading in zip(files, headings, strict=True)]

    for place, cells in enumerate(parts):
        tabs = "".join(f"<a {'aria-current=page ' * (other == place)}{link}" for other, link in enumerate(links))
        menu = f'<nav class="parts" aria-label="Parts of this lesson">{tabs}</nav>'
        if place:
            cells.insert(0, new_markdown_cell(f"{title} (part {place + 1})\n\n{note}\n\n{menu}"))
        else:
            entries = [f"{heading} <{file}>" for file, heading in zip(files[1:], headings[1:], strict=True)]
            toctree = "\n".join(["```{toctree}", ":hidden:", "", *entries, "```"])
            first = title_cell(NotebookNode(cells=cells), name)
            rest = first.source.split("\n\n", 2)[2:]
            first.source = "\n\n".join([title, note, menu, toctree, *rest])
        if place + 1 < len(parts):
            leaving = f'<div class="exits">\n\n{exits[place + 1]}\n\n</div>\n\n' if place + 1 in exits else ""
            cells.append(new_markdown_cell(f'{leaving}<p class="onward"><a {links[place + 1]}</p>'))
    return {path: NotebookNode({**page, "cells": cells}) for path, cells in zip(paths, parts, strict=True)}


def _divided(cells: list[NotebookNode]) -> tuple[list[str], list[list[NotebookNode]]]:
    """The parts' headings, and their cells. A heading may stand in the middle of a cell."""
    headings: list[str] = []
    parts: list[list[NotebookNode]] = [[]]
    for cell in cells:
        start = 0
        for found in _CODE_OR_PART.finditer(cell.source if cell.cell_type == "markdown" else ""):
            if not found["heading"]:
                continue
            if headings:
                parts[-1].append(NotebookNode({**cell, "source": cell.source[start : found.start()]}))
                parts.append([])
                start = found.start()
            headings.append(found["heading"].strip())
        parts[-1].append(NotebookNode({**cell, "source": cell.source[start:]}))
    return headings, parts
