"""Paths and helpers that tests share."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import nbformat

import pokerprob as pp
from pokercourse.layout import files_in
from pokercourse.lessons.cells import read_notebook
from pokercourse.outline import read_outline

ROOT = Path(__file__).resolve().parents[1]
# Counts found by brute force, apart from this library. The equity rows were scored by phevaluator.
FIGURES = json.loads((ROOT / "tests/figures.json").read_text())
ALL_DECKS = [
    pp.Deck(ranks, wheel, flush) for ranks in range(6, 14) for wheel in (True, False) for flush in (False, True)
]

SMALL_COURSE = ["0-start", "3-low-boards", "hw3"]
OUTLINE = read_outline(ROOT)
NOTEBOOKS = [notebook.path for notebook in OUTLINE.notebooks]
HOMEWORKS = [homework.path for homework in OUTLINE.homeworks]
LESSONS = [lesson.path for lesson in OUTLINE.lessons if lesson.number]


def source(name):
    """The notebook without its slides."""
    return read_notebook(ROOT / "solutions" / name)


def released(name):
    return nbformat.read(ROOT / "course" / name, as_version=4)


def cell(notebook, cell_id):
    return next(found for found in notebook.cells if found.id == cell_id)


@contextmanager
def editing(path):
    notebook = nbformat.read(path, as_version=4)
    yield notebook
    nbformat.write(notebook, path)


def snapshot(folder):
    return {name: (folder / name).read_bytes() for name in files_in(folder)}


def run(*command, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def stock_nbgrader(*arguments):
    return run(sys.executable, "-m", "nbgrader", *arguments)


def glossary_headings():
    return re.findall(r"(?m)^\w.*(?=\n(?:\w.*\n)*  \S)", (ROOT / "lib/pokercourse/book/pages/glossary.md").read_text())
