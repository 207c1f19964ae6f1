"""Running a reader's function or recipe, and then the notebook's own check of it."""

import ast
import io
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from traceback import walk_tb
from typing import Any

from pokerprob.answers.python_help import help_for
from pokerprob.answers.verdicts import CheckFailed
from pokerprob.notebook.recording import recorded

_OWN = "your code"
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')
_SCIPY = ("scipy", "stats", "integrate", "optimize", "special")
_NO_SCIPY = (
    "The book's Python has no SciPy. Write the formula itself, with math or NumPy, or use the lesson's notebook."
)
_MOST_PRINTED = 2_000  # characters


class _Printout(io.StringIO):
    def write(self, text: str) -> int:
        if (room := _MOST_PRINTED - self.tell()) >= 0:
            super().write(text if len(text) <= room else f"{text[:room]}\n[The rest is not shown.]")
        return len(text)


def prepare() -> None:
    """Load the library, so that the time allowed to a reader's code is not spent on this."""
    for module in ("pokerprob.answers.forms.recipe", "numpy.random"):
        import_module(module)


def check(answer: str, setup: str, check: str) -> dict[str, str]:
    """The verdict, what the code printed, and the picture of any hand that a recipe got wrong."""
    answer = _with_straight_quotes(answer)
    names: dict[str, Any] = {"__name__": "__main__"}
    with redirect_stdout(io.StringIO()):
        exec(setup, names)
    audits: list[Any] = []
    printed, said = _Printout(), list[str]()
    try:
        with redirect_stdout(printed), redirect_stderr(printed), recorded([answer], names, said.append, audits.append):
            exec(compile(answer, _OWN, "exec"), names)
            exec(check, names)
        reply = {"status": "right", "text": "\n".join(said) or "✓ Right."}
    except CheckFailed as failure:
        status = failure.verdict.status  # a notebook's advice for a blank answer speaks of cells
        words = "Not attempted yet. Replace the ... with your answer." if status == "blank" else failure
        reply = {"status": status, "text": f"{failure.mark} {words}"}
    except BaseException as error:
        reply = {"status": "unreadable", "text": f"✗ {_explained(error)}"}
    return reply | {"printed": printed.getvalue(), "picture": "".join(audit._repr_html_() for audit in audits)}


def _with_straight_quotes(code: str) -> str:
    """A phone curls each quote as it is typed. Code that Python can already read is left alone."""
    try:
        ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return code.translate(_STRAIGHT)
    return code


def _explained(error: BaseException) -> str:
    lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == _OWN]
    if isinstance(error, SyntaxError):
        where, reason = f"Python cannot read line {error.lineno or 1}.", error.msg
    elif isinstance(error, NameError) and not lines:
        return f"The check looks for {error.name}, which your code does not define."
    else:
        where, reason = f"Line {lines[-1]} stopped." if lines else "The check stopped.", str(error)[:_MOST_PRINTED]
    lacks_scipy = isinstance(error, NameError | ModuleNotFoundError) and error.name in _SCIPY
    advice = _NO_SCIPY if lacks_scipy else help_for(error)
    return f"{where} {type(error).__name__}{': ' if reason else ''}{reason}\n{advice}".strip()
