"""Reading each page's article, finishing it, and writing it back."""

import json
import re
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from .citations import aim_citations
from .kinds import mark_kinds
from .meanings import Glossary
from .passages import passages_in
from .search import write_index

_ARTICLE = re.compile(r'<article class="bd-article".*</article>', re.DOTALL)
_PLACES = ["section", "span", "a"]
_CITING = ("glossary", "formulas", "distributions")


def finish_pages(html: Path, lessons: list[list[str]]) -> None:
    """`lessons` has the pages of each, named without an ending."""
    in_lessons = [page for pages in lessons for page in pages]
    texts = {page: (html / f"{page}.html").read_text("utf-8") for page in [*in_lessons, *_CITING, "library", "index"]}
    articles = {page: BeautifulSoup(_ARTICLE.findall(text)[0], "html.parser") for page, text in texts.items()}

    for page in in_lessons:
        mark_kinds(articles[page])
    passages = {page: passages_in(article, page) for page, article in articles.items() if page != "index"}
    by_lesson = {pages[0]: [one for page in pages for one in passages[page]] for pages in lessons}
    aim_citations([one for page in _CITING for one in passages[page]], by_lesson)
    write_index(html, [one for found in passages.values() for one in found])
    glossary = Glossary(passages["glossary"])
    for page in in_lessons:
        glossary.link_terms(articles[page], page)
    for first, *later in lessons:
        _list_moved(articles[first], {page: articles[page] for page in later})
        for entry in articles["index"].find_all("li", attrs={"data-lesson": first}):
            entry["data-work"] = json.dumps([one for page in (first, *later) for one in _questions(articles[page])])

    for page, text in texts.items():
        before, after = _ARTICLE.split(text)
        (html / f"{page}.html").write_text(before + articles[page].decode() + after, "utf-8")


def _list_moved(first: Tag, later: dict[str, BeautifulSoup]) -> None:
    """An address of a lesson's section or explorer names its first page, whose script sends the reader on."""
    for menu in first.find_all("nav", class_="parts"):
        here = {place["id"] for place in first.find_all(_PLACES, id=True)}
        moved = {
            place["id"]: f"{page.rpartition('/')[2]}.html"
            for page, article in reversed(later.items())
            for place in article.find_all(_PLACES, id=True)
            if place["id"] not in here
        }
        menu["data-moved"] = json.dumps(moved)


def _questions(article: Tag) -> list[list[str | int]]:
    """For each question, its kind and name in the browser's storage, and how many answers it checks."""
    found: list[list[str | int]] = []
    for slot in article.find_all("div", attrs={"data-kind": ["exercise", "box"]}):
        match json.loads(str(slot["data-spec"])):
            case {"id": name, "fields": fields}:
                found.append(["answer", name, sum(field["entry"]["judged"] for field in fields) if fields else 1])
            case {"kind": "ask", "name": name, "view": {"parts": parts}}:
                found.append(["ask", name, sum(part["judged"] for part in parts)])
    return [question for question in found if question[2]]
