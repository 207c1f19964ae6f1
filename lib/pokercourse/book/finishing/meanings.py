"""Linking a lesson's terms to the glossary, each with the meaning that a tap shows."""

import json
import re
from pathlib import PurePosixPath

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from .passages import Passage
from .senses import ONCE_A_PAGE, SENSES

_NO_LINKS_IN = {"a", "code", "pre", "strong", "summary", "table", "figure", "nav"}
_NO_LINKS_IN_CLASSES = {"math", "cell", "live-note", "exits"}
_CONTEXT = 40  # characters on each side of a word


def _plain(words: str) -> str:
    return " ".join(words.lower().replace("’", "'").split())


def _around(found: re.Match[str]) -> str:
    before, after = found.string[: found.start()], found.string[found.end(1) :]
    return _plain(f"{before[-_CONTEXT:]}_{after[:_CONTEXT]}")


class Glossary:
    def __init__(self, entries: list[Passage]) -> None:
        self._entries = {_plain(name): entry for entry in entries for name in entry.names}
        self._entries |= {name: entry for name in SENSES if (entry := self._entries.get(f"{name} distribution"))}
        names = sorted(self._entries, key=len, reverse=True)
        terms = "|".join(r"\s+".join(map(re.escape, name.split())).replace("'", "['’]") for name in names)
        self._term = re.compile(rf"(?<![\w–-])({terms})(?:(?:(?<=s)|(?<=sh))es|s)?(?![\w–-])", re.IGNORECASE)

    def link_terms(self, article: BeautifulSoup, page: str) -> None:
        """The first use of each in a section, since a reader may land on any."""
        number = re.match(r"\d+", PurePosixPath(page).name)
        lesson, glossary = number and int(number[0]), "../" * page.count("/") + "glossary.html"

        def link_text(text: NavigableString, on_page: set[str], in_section: set[str]) -> None:
            end = 0
            for found in self._term.finditer(str(text)):
                name = _plain(found[1])
                entry, linked = self._entries.get(name), on_page if name in ONCE_A_PAGE else in_section
                if (
                    not entry
                    or entry.anchor in linked
                    or (name in SENSES and not SENSES[name].holds(_around(found), lesson))
                ):
                    continue
                linked.add(entry.anchor)
                meaning = json.dumps([entry.names[0], *entry.pieces], ensure_ascii=False)
                attributes = {"class": "term", "href": f"{glossary}#{entry.anchor}", "data-meaning": meaning}
                link = article.new_tag("a", attrs=attributes, string=found[0])
                text.insert_before(str(text)[end : found.start()], link)
                end = found.end()
            if end:
                text.replace_with(str(text)[end:])

        def link_within(tag: Tag, on_page: set[str], in_section: set[str]) -> None:
            classes = set(tag.get_attribute_list("class"))
            if tag.name in _NO_LINKS_IN or classes & _NO_LINKS_IN_CLASSES:
                return
            if tag.name == "section":
                in_section = set()
            # A reader may never see these, so the text beneath them links the term again.
            elif tag.name == "details" or classes & {"asked", "live-slot"}:
                on_page, in_section = set(on_page), set(in_section)
            if tag.get("data-kind") == "box":
                spec = json.loads(str(tag["data-spec"]))
                question = spec.get("view", spec)
                for asking in [question, *question.get("parts", [])]:
                    link_within(prompt := BeautifulSoup(asking["prompt"], "html.parser"), on_page, in_section)
                    asking["prompt"] = prompt.decode()
                tag["data-spec"] = json.dumps(spec)
            for child in [*tag.children]:
                if isinstance(child, Tag):
                    link_within(child, on_page, in_section)
                elif type(child) is NavigableString and tag.name in ("p", "li"):
                    link_text(child, on_page, in_section)

        link_within(article, set(), set())
