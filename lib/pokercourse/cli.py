"""The command line."""

import argparse
import gc
import io
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from .errors import CourseError, CourseNote
from .grading.limits import CELL_SECONDS


def main(arguments: Sequence[str] | None = None) -> int:
    # A console that cannot show a name or a suit still gets the message.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    # nbformat's validator would spend seconds building this grammar of web addresses, which no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        return int(options.run(options))
    except (CourseError, OSError) as error:
        print(f"pokercourse: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("pokercourse: Interrupted.", file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pokercourse", description="Probability through Poker", allow_abbrev=False)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    start = commands.add_parser("start", help="copy the notebooks to a folder of your own and open them")
    start.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=Path("~/probability-through-poker"),
        help="where your work is kept (default: %(default)s)",
    )
    start.add_argument("--no-browser", action="store_true", help="print the address instead of opening it")
    start.add_argument("--copy-only", action="store_true", help="copy the notebooks, and do not start JupyterLab")
    start.set_defaults(run=_start)

    build = commands.add_parser("build", help="make course/ from solutions/, at the course's root")
    build.add_argument("--check", action="store_true", help="change nothing; fail if course/ is stale or leaks a key")
    build.set_defaults(run=_build)

    grade = commands.add_parser(
        "grade", help="turn a download of submissions into grades, feedback and a class report", allow_abbrev=False
    )
    grade.add_argument("homework", metavar="HOMEWORK", help="its folder in solutions/, such as hw3")
    grade.add_argument("submissions", metavar="SUBMISSIONS", type=Path, help="a zip or a folder; it is never altered")
    grade.add_argument("--out", metavar="DIR", type=Path, required=True, help="where the results go")
    grade.add_argument("--lms-export", metavar="CSV", type=Path, help="the LMS's grade file, to fill in")
    grade.add_argument("--lms-column", metavar="TITLE", help="the column to fill in, if its title does not tell")
    grade.set_defaults(run=_grade)

    gradescope = commands.add_parser("gradescope", help="write an autograder for Gradescope", allow_abbrev=False)
    gradescope.add_argument("homework", metavar="HOMEWORK", help="its folder in solutions/, such as hw3")
    gradescope.add_argument("--out", metavar="FILE.zip", type=Path, required=True, help="the zip to upload")
    gradescope.set_defaults(run=_gradescope)
    for command in (grade, gradescope):
        command.add_argument(
            "--timeout",
            metavar="SECONDS",
            type=_seconds,
            default=CELL_SECONDS,
            help="the time allowed to each cell (default: %(default)s)",
        )

    publish = commands.add_parser(
        "publish", help="write or add to a student-only copy of the course, ready to push", allow_abbrev=False
    )
    publish.add_argument("folder", metavar="DIR", type=Path, help="a new folder, or your class's repository")
    for flag, metavar, meaning in [
        ("--units", "UNIT", "units to add, such as 1 2 (a new copy gets all, unless you name units or lessons)"),
        ("--lessons", "LESSON", "single lessons to add, such as 4 5"),
        ("--homeworks", "HOMEWORK", "homeworks to add, such as hw1 (default: none)"),
        ("--solutions", "HOMEWORK", "homeworks whose worked solutions to release, once their deadline has passed"),
    ]:
        publish.add_argument(flag, metavar=metavar, nargs="+", action="extend", default=[], help=meaning)
    publish.add_argument("--repo-url", metavar="URL", help="the repository that students use; adds Binder links")
    publish.add_argument("--hub-url", metavar="URL", help="your JupyterHub; with --repo-url, adds nbgitpuller links")
    publish.set_defaults(run=_publish)

    problem = commands.add_parser("problem", help="check problems of your own, and show them as a student sees them")
    problem.add_argument(
        "path", metavar="PATH", nargs="?", type=Path, default=Path("problems"), help="a file or a folder (%(default)s)"
    )
    problem.set_defaults(run=_problem)

    compose = commands.add_parser(
        "compose", help="set an exam, a quiz or a homework from a short specification", allow_abbrev=False
    )
    compose.add_argument("specification", metavar="SPEC", type=Path, help="a TOML file; see docs/composing.md")
    compose.add_argument("--as", dest="form", choices=["exam", "moodle", "canvas", "homework"], required=True)
    compose.add_argument(
        "--versions",
        metavar="N",
        type=int,
        help="how many sets of numbers (default: 1 for an exam, 5 for a quiz, up to 30 for a homework)",
    )
    compose.add_argument("--out", metavar="DIR", type=Path, required=True, help="for a homework, solutions/NAME")
    compose.set_defaults(run=_compose)

    typeset = commands.add_parser("typeset", help="make an exam's PDFs again, after you edit its .typ files")
    typeset.add_argument("path", metavar="PATH", type=Path, help="a .typ file, or the exam's folder")
    typeset.set_defaults(run=_typeset)

    site = commands.add_parser("site", help="make the lessons into a web book, at the course's root")
    site.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder, or an earlier book")
    site.add_argument("--repo-url", metavar="URL", help="the repository that students use; adds Binder links")
    site.add_argument("--hub-url", metavar="URL", help="your JupyterHub; with --repo-url, adds nbgitpuller links")
    site.add_argument("--live", action="store_true", help="make exercises, practice and explorers work in the browser")
    site.set_defaults(run=_site)
    return parser


def _seconds(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 600):
        raise argparse.ArgumentTypeError("give a whole number of seconds from 1 to 600")
    return int(text)


# Each command imports its own module, since nbgrader alone takes a second or two to load.
def _start(options: argparse.Namespace) -> int:
    from .start import copy_course, open_lab

    folder = options.folder.expanduser().resolve()
    added, kept = copy_course(folder)
    print(
        f"Your notebooks are in {folder} ({added} added, {kept} already there and left as they were).",
        flush=True,
    )
    return 0 if options.copy_only else open_lab(folder, browser=not options.no_browser)


def _build(options: argparse.Namespace) -> int:
    from .release.build import build, check

    if options.check:
        check(Path.cwd())
        print("course/ is up to date and holds no homework key.")
    else:
        print(f"Built {build(Path.cwd())} notebooks in course/.")
    return 0


def _grade(options: argparse.Namespace) -> int:
    gc.disable()  # nbgrader's modules are never garbage, and searching them for it adds a quarter to a rerun
    try:
        from .grading.batch import grade
    finally:
        gc.freeze()
        gc.enable()

    if options.lms_column and not options.lms_export:
        raise CourseError("--lms-column needs --lms-export.")
    try:
        grade(
            Path.cwd(),
            options.homework,
            options.submissions,
            options.out,
            options.lms_export,
            options.lms_column,
            options.timeout,
        )
    except KeyboardInterrupt:
        print("pokercourse: Interrupted. The same command resumes from here.", file=sys.stderr)
        return 130
    return 0


def _gradescope(options: argparse.Namespace) -> int:
    from .grading.autograder.bundle import write_autograder

    print(*write_autograder(Path.cwd(), options.homework, options.out.expanduser(), options.timeout), sep="\n")
    return 0


def _publish(options: argparse.Namespace) -> int:
    from .publish import publish

    choices = {
        name: getattr(options, name) for name in ("units", "lessons", "homeworks", "solutions", "repo_url", "hub_url")
    }
    print(*publish(Path.cwd(), options.folder.expanduser(), **choices), sep="\n")
    return 0


def _problem(options: argparse.Namespace) -> int:
    from .compose.preview import preview

    lines, sound = preview(options.path.expanduser())
    print(*lines, sep="\n")
    return 0 if sound else 1


def _compose(options: argparse.Namespace) -> int:
    from .compose.composition import compose

    print(compose(options.specification.expanduser(), options.form, options.versions, options.out.expanduser()))
    return 0


def _typeset(options: argparse.Namespace) -> int:
    from .compose.exam.typesetter import typeset

    print(*(f"Wrote {path}." for path in typeset(options.path.expanduser())), sep="\n")
    return 0


def _site(options: argparse.Namespace) -> int:
    from .book import build_book

    folder = options.folder.expanduser().resolve()
    with warnings.catch_warnings(record=True, action="ignore") as notes:
        warnings.simplefilter("always", CourseNote)
        front_page = build_book(Path.cwd(), folder, options.repo_url, options.hub_url, live=options.live)
    for note in notes:
        print(f"Note: {note.message}", file=sys.stderr)
    if options.live:
        print(f"Built the live book. It needs a web server. To try it, run this in {folder}:")
        print("  python -m http.server --bind 127.0.0.1")
    else:
        print(f"Built the book. Open {front_page} in a browser.")
    return 0
