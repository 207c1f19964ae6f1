"""A lesson's words, less what is true only in a notebook."""

import re

from ..errors import CourseError
from ..layout import SOURCE

_NOTEBOOK_ONLY = re.compile(r"<!-- *notebook only *-->.*?<!-- *end *-->", re.DOTALL)
_BOOK_ONLY = re.compile(r"<!-- *book only:\s(.*?) *-->", re.DOTALL)
# Directions that recur too often to be marked one by one. The book has no cell to run, and its boxes need no quotes.
_STOCK_PHRASES = {
    r" ?If you are starting afresh, first choose \*Run All Above[^.]*\.": "",
    r"(?:You can start here\. )?Run the next cell to set things up[^.]*\.(?: \(Click it[^)]*\))?": "",
    r"To answer, replace the `\.\.\.` below by (.+?), and run the cell\..*": r"Answer with \1. There are hints below.",
    r" ?(?:Put|Write) (?:it|your formula) in quotes\.": "",
    r"(?:Put|Write) it in quotes, and (?=say|write)": "In your answer, ",
    r"(?:Put|Write|Type) it (?:in|between) quotes,": "Write it",
    r",? (?:in|between) quotes(?: and(?= with))?(?=[,.]| with)": "",
    r"\b([Tt])he next cell\b": r"\1he code below",
    r"Use no quotes, and write": "Write",
}


def for_the_book(markdown: str, name: str) -> str:
    """
    >>> for_the_book("Find a formula in p, in quotes. Put it in quotes, as you would on paper.", "a.ipynb")
    'Find a formula in p. Write it as you would on paper.'
    """
    text = _BOOK_ONLY.sub(r"\1", _NOTEBOOK_ONLY.sub("", markdown))
    if re.search(r"<!-- *notebook only", text):
        raise CourseError(f"{SOURCE}/{name} has a <!-- notebook only --> with no <!-- end --> in the same cell.")
    for phrase, instead in _STOCK_PHRASES.items():
        text = re.sub(phrase, instead, text)
    return text


def code_for_the_book(code: str) -> str:
    """A collapsed cell's first line is all that a notebook shows of it.

    >>> code_for_the_book("# Run this cell to check both means.")
    '# Check both means.'
    """
    return re.sub(r"^# Run this cell to (\w)", lambda found: f"# {found[1].upper()}", code)
