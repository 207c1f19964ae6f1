"""Exercises as the live book gets them, and the Python that answers its pages, run here with no browser."""

import json
import subprocess
import sys
import zipfile
from fractions import Fraction
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

pytest.importorskip("platformdirs")

import pokerprob as pp
from pokercourse.book import downloads, mathjax
from pokercourse.book.live import runtime
from pokercourse.book.live.browser import box, code
from pokercourse.book.live.questions import NeedsNotebook, question
from pokercourse.errors import CourseError, CourseNote
from pokercourse.lessons.blocks import exercises_in

NUMBER = "### BEGIN SOLUTION\nmine = {}\n### END SOLUTION"
FUNCTION = "def mine(n):\n    ### BEGIN SOLUTION\n    return {}\n    ### END SOLUTION"


def asked(lesson, solution, check, statement=""):
    cells = [
        new_code_cell(f"import pokerprob as pp\n{lesson}"),
        new_markdown_cell(statement),
        new_code_cell(solution, metadata={"nbgrader": {"solution": True, "grade": False}}),
        new_code_cell(check, metadata={"nbgrader": {"solution": False, "grade": True}}),
    ]
    return question(*exercises_in(cells), cells, "a.ipynb")


def test_a_number_has_a_text_box_and_a_code_box_with_one_key():
    check = "pp.check(mine, stats.binom(4, 0.5).pmf(2), [pp.Mistake('one-order', 1 / 16, 'Orders?')])"
    spec = asked("from scipy import stats\nslow = 1 / 0\nhalf = 0.5", NUMBER.format("3 / 8"), check, "Use `half`.")
    (field,) = spec["fields"]
    assert spec["names"] == ["half", "pp"]
    for typed, written, status in [("C(4,2)/16", "6 * half**4", "right"), ("“1/16”", "half**4", "mistake")]:
        assert box.check(field["key"], [typed])["status"] == status
        assert code.check(f"mine = {written}", **spec["program"])["status"] == status
    assert box.check(field["key"], [" "])["text"] == "○ Not attempted yet. Type your answer in the box first."


def test_a_formula_has_a_box_with_its_letters_and_no_program():
    spec = asked("", NUMBER.format('"2n"'), 'pp.check(mine, pp.Formula("n + n", {"n": range(9)}))')
    (field,) = spec["fields"]
    assert ("program" in spec, field["entry"]["keys"][0]) == (False, "n")
    assert [box.check(field["key"], [typed])["status"] for typed in ("2n", "n^2")] == ["right", "wrong"]
    assert r"\frac{n}{2}" in box.preview(field["key"], 0, "n/2")["html"]
    assert box.preview(field["key"], 0, "2x")["fault"]


@pytest.mark.parametrize("check", ["pp.check(2 * mine, 8)", "assert mine\npp.check(mine, 4)"])
def test_a_check_that_does_more_than_compare_is_run_as_it_stands(check):
    spec = asked("", NUMBER.format(4), check)
    assert (spec["fields"], spec["program"]["check"]) == ([], check)


def test_a_function_whose_check_needs_scipy_is_checked_against_a_table():
    check = (
        "pp.check(mine, stats.uniform(0, 4).cdf, [pp.Mistake('tail', stats.uniform(0, 4).sf, 'Tail.')], cases=[1, 3])"
    )
    program = asked("from scipy import stats", FUNCTION.format("n / 4"), check)["program"]
    assert "scipy" not in json.dumps(program)
    replies = [code.check(f"def mine(n): return {body}", **program)["text"] for body in ("n / 4", "1 - n / 4")]
    assert replies == ["✓ Right.", "✗ Not yet. Tail."]


def test_a_function_that_itself_needs_scipy_is_left_to_the_notebook():
    with pytest.raises(NeedsNotebook, match="scipy"):
        asked("from scipy import stats", FUNCTION.format("stats.uniform.cdf(n)"), "pp.check(mine, abs, cases=[0.5])")


def test_a_solution_that_fails_its_check_stops_the_build():
    with pytest.raises(CourseError, match=r"a\.ipynb: the solution .* does not pass"):
        asked("", NUMBER.format(3), "pp.check(mine, 4)")


@given(
    st.one_of(st.integers(0, 10**30), st.fractions(-9, 9, max_denominator=999), st.floats(0.001, 1e6)),
    st.sampled_from(["{}", "2*({})", "1-({})", "({})+1", "{}%", "({}"]),
    st.sampled_from([None, Fraction(1, 100), 0.5]),
)
def test_a_stored_key_gives_the_notebooks_verdict(expected, form, tolerance):
    mistakes, typed = [pp.Mistake("doubled", 2 * expected + 1, "Twice.")], form.format(expected)
    verdict = pp.judge(typed, expected, mistakes, 3, tolerance)
    reply = box.check(pp.Question("", expected, mistakes, tolerance=tolerance, lesson=3).to_json(), [typed])
    assert reply["status"] == verdict.status
    assert verdict.message in reply["text"]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("mine = (", "cannot read line 1"),
        ("x = 1\nmine = 0.5^3", "Line 2 stopped. TypeError"),
        ("other = 4", "looks for mine"),
        ("mine = stats.expon().mean()", "has no SciPy"),
        ("raise SystemExit", "Line 1 stopped. SystemExit"),
        ("def f(): f()\nf()", "RecursionError"),
        ("mine = ...", "Not attempted"),
    ],
)
def test_code_that_fails_is_explained(written, said):
    assert said in code.check(written, "import pokerprob as pp", "pp.check(mine, 4)")["text"]


def test_a_flood_of_printing_is_cut_short():
    printed = code.check("for n in range(10**5): print(n)\nmine = 4", "", "")["printed"]
    assert printed.endswith("[The rest is not shown.]")
    assert len(printed) < 2_100


def test_what_is_sent_gives_a_verdict_and_practice_with_no_other_package(tmp_path):
    sent = runtime.library() | runtime.bank()
    assert {name.partition("/")[0] for name in sent if name.endswith(".py")} == {
        *("pokerprob", "pokerbank", "pokercourse", "markdown_it", "mdit_py_plugins", "mdurl")
    }
    downloads.write_files(tmp_path, sent)
    program = f"""
from pokercourse.book.live.browser import box, practice
assert box.check({pp.Question("", 0.25).to_json()!r}, ["1/4"])["status"] == "right"
assert len(practice.act("a", 4, [], "look", {{}})["result"]["view"]["prompt"]) > 50
assert len(practice.act("a", 4, [], "check", {{"answers": ["0.98765"]}})["added"]) == 1"""
    subprocess.run([sys.executable, "-S", "-E", "-c", program], cwd=tmp_path, check=True)


def test_the_same_files_make_the_same_archive():
    archive = runtime._zipped({"b": b"2", "a": b"1"})
    assert archive == runtime._zipped({"a": b"1", "b": b"2"})
    assert zipfile.ZipFile(BytesIO(archive)).read("b") == b"2"


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache"


def test_a_package_is_verified_when_fetched_and_when_reused(empty_cache, monkeypatch):
    package, served = (
        downloads.Package("npm", "a", "1", downloads.sha256(b"good").hexdigest()),
        [b"good", b"good", b"bad"],
    )
    monkeypatch.setattr(downloads, "_download", lambda package: served.pop())
    with pytest.raises(CourseError, match="not the pinned file"):
        downloads.fetch(package)
    assert not empty_cache.exists()
    downloads.fetch(package).write_bytes(b"torn")
    assert [downloads.fetch(package).read_bytes() for _ in range(2)] == [b"good", b"good"]


@pytest.mark.needs("myst_nb")
def test_without_npm_only_a_live_book_is_refused(empty_cache, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.warns(CourseNote, match="Long formulas will scroll"):
        mathjax.copy_mathjax(tmp_path / "mathjax")
    assert (tmp_path / "mathjax/startup.js").is_file()
    with pytest.raises(CourseError, match="npm is not installed"):
        runtime.write_runtime(tmp_path)
