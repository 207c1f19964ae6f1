"""Dividing a lesson into pages, and finishing them, with no Sphinx."""

import json
import re
from html import escape

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from pokercourse.book.finishing.kinds import as_example, mark_kinds
from pokercourse.book.finishing.meanings import Glossary
from pokercourse.book.finishing.passages import passages_in
from pokercourse.book.parts import in_parts
from support import glossary_headings

GLOSSARY = """<section><h1>Glossary</h1><dl><dt id="f">Flop</dt><dd>Three <span class="math">\\(&lt;\\)</span> cards.
<a href="x">Lesson 04</a></dd><dt id="o">Out</dt><dd>A card.</dd></dl></section>"""


def test_a_part_may_begin_inside_a_cell_but_not_inside_code():
    texts = ["# T\n\nNote\n\nIntro\n\n## Part 1 · A", "End of one\n\n## Part 2 · B\n\n```\n## Part 3\n```"]
    cells = [*map(new_markdown_cell, texts), new_code_cell("## Part 4")]
    pages = in_parts(new_notebook(cells=cells), "u/a.ipynb", {})
    first, second = ("\n".join(cell.source for cell in page.cells) for page in pages.values())
    assert [*pages] == ["u/a.ipynb", "u/a.part2.ipynb"]
    assert [text in first for text in ("Intro", "End of one", "## Part 2")] == [True, True, False]
    assert second.startswith("# T (part 2)\n\nNote")
    assert second.endswith("## Part 2 · B\n\n```\n## Part 3\n```\n## Part 4")


def test_an_example_is_set_apart_without_its_heading_or_what_follows_and_can_be_searched():
    html = MarkdownIt().render(as_example("# Dice\nOne\n\nTwo") + "\n\nThree")
    article = BeautifulSoup(f"<section>{html}</section>", "html.parser")
    mark_kinds(article)
    assert article.find(class_="worked").get_text().split() == ["One", "Two"]
    assert [one.tags[0].get_text() for one in passages_in(article, "page")] == ["One", "Two", "Three"]


def test_a_common_word_is_linked_once_on_a_page_and_not_in_another_sense():
    glossary = Glossary(passages_in(BeautifulSoup(GLOSSARY.replace("Flop", "Suit"), "html.parser"), "glossary"))
    article = BeautifulSoup("<section><p>That suits the suit.</p></section>" * 2, "html.parser")
    glossary.link_terms(article, "unit/01-lesson")
    assert [link.get_text() for link in article.find_all("a")] == ["suit"]


def linked(html, page="unit/01-lesson"):
    """With the real glossary's headings."""
    entries = "".join(f'<dt id="{name}">{name}</dt><dd>A meaning.</dd>' for name in glossary_headings())
    glossary = Glossary(passages_in(BeautifulSoup(f"<section><dl>{entries}</dl></section>", "html.parser"), "glossary"))
    article = BeautifulSoup(f"<section>{html}</section>", "html.parser")
    glossary.link_terms(article, page)
    return article


@pytest.mark.parametrize(
    ("lesson", "sentence"),
    [
        ("01", "Call it high, work it out by hand, and turn over a great deal."),
        ("02", "Set aside the wheel that a toymaker paints, and draw a [hand]."),
        ("04", "Nine [outs] complete your [draw] on the [turn]."),
        ("04", "Check each pair of pumps in turn."),
        ("06", "It costs 10 to [call]."),
        ("07", "Some games throw out the low cards, but not a [pocket\npair]."),
        ("09", "Any set of five will do, unless you make a [set]."),
        ("11", "List the pairs of tickets, and then each [pair] that beats a [straight]."),
        ("15", "She [raises] with this [range]."),
        ("15", "It raises it."),
        ("20", "You either [check] or [bet], on a straight line."),
        ("20", "A dart lands on a board. We check that."),
        ("21", "It is a way to deal with overlaps, by [inclusion–exclusion]."),
        ("24", "At that moment the calls come at a steady [rate], which suits things."),
        ("24", "It does not suit a tyre."),
        ("25", "It folds the line over, and that means moving its [mean]."),
        ("28", "Raise it to find the third [moment] of a [binomial], to one bit."),
        ("32", "The [tell] tells you one [bit]."),
        ("brief", "A Binder session has no [flop]."),
    ],
)
def test_a_word_with_two_senses_is_linked_only_in_the_glossarys(lesson, sentence):
    article = linked(f"<p>{re.sub(r'[][]', '', sentence)}</p>", f"unit/{lesson}-lesson")
    assert [link.get_text() for link in article.find_all("a")] == re.findall(r"\[([^]]+)", sentence)


def test_a_live_question_has_its_terms_and_neither_it_nor_a_hint_uses_one_up():
    spec = {"view": {"prompt": "<p>A &lt;b&gt; flop.</p>", "parts": [{"prompt": "<p>A flop and a river.</p>"}]}}
    slot = f'<div class="live-slot" data-kind="box" data-spec="{escape(json.dumps(spec))}"></div>'
    article = linked(f'<div class="asked"><p>A flop.</p></div>{slot}<details><p>A flop.</p></details><p>A flop.</p>')
    assert [len(line.find_all("a")) for line in article.find_all("p")] == [1, 1, 1]
    view = json.loads(article.find(class_="live-slot")["data-spec"])["view"]
    prompts = BeautifulSoup(view["prompt"] + view["parts"][0]["prompt"], "html.parser")
    assert [link["href"] for link in prompts.find_all("a")] == ["../glossary.html#Flop", "../glossary.html#River"]
    assert prompts.p.get_text() == "A <b> flop."


def test_a_term_is_linked_once_in_a_section_and_only_in_prose_and_in_its_own_sense():
    glossary = Glossary(passages_in(BeautifulSoup(GLOSSARY, "html.parser"), "glossary"))
    text = "<section><p><code>flop</code> Work out &lt;b&gt; the Flops, a flop and your outs.</p></section>"
    article = BeautifulSoup(text * 2, "html.parser")
    glossary.link_terms(article, "unit/01-lesson")
    assert [link.get_text() for link in article.find_all("a")] == ["Flops", "outs"] * 2
    assert article.a["data-meaning"] == r'["Flop", "Three ", "\\(<\\)", " cards."]'
    assert article.p.get_text() == "flop Work out <b> the Flops, a flop and your outs."
