"""Writing the Sphinx project: the lessons, the pages around them, and the contents."""

import posixpath
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from ..errors import CourseError
from ..layout import RELEASE, START_PAGE
from ..markup import with_html_diagrams
from ..navigation.links import add_navigation, exits
from ..outline import Notebook, read_outline
from ..release.built import released_files
from .contents import contents, routes
from .directions import LiveLinks
from .lessons import lesson_page
from .parts import in_parts, part_path
from .sketches import with_sketches

PAGES = Path(__file__).with_name("pages")
LIBRARY = "docs/library.md"
# How the glossary and the formula sheet cite a lesson, wherever its file may be.
CITATION = re.compile(r"\[(?:Lesson (\d\d)|Start here)\](?!\()")
# Code comes first, so that a call such as `rules[0](hand)` is passed over.
_CODE_OR_LINK = re.compile(r"(`+)(?s:.+?)\1|\[(?P<text>[^][]*)\]\((?P<path>[^\s():#]*)(?:#(?P<heading>[^\s()]+))?\)")
_PLAIN = """This book is the course for reading. Each lesson is shown with its results, and each exercise has its hints
and its solution folded beneath it. The lessons are also Jupyter notebooks, in which the explorers move and your answers
are checked. Each lesson says how to open its notebook."""
_LIVE = """Type an answer to any exercise, and the book tells you whether it is right, and often why not. Each lesson
ends in practice with new numbers every time. There is nothing to install, and your work is sent nowhere."""
_PRACTICE_PAGE = "0-start/practice.ipynb"
_PRACTICE = f"- [Practice and progress]({_PRACTICE_PAGE}) brings back the problems that you missed."


def write_sources(root: Path, sources: Path, links: LiveLinks, script: str | None) -> list[list[str]]:
    """Returns the pages of each lesson, named without an ending."""
    for needed in (LIBRARY, f"{RELEASE}/{START_PAGE}"):
        if not (root / needed).is_file():
            raise CourseError(f"The book needs {needed}, which is missing.")
    outline = read_outline(root)
    public = [name for name in released_files(root) if name.partition("/")[0] in outline.unit_folders]
    lessons = [lesson.path for lesson in outline.lessons]
    homeworks = [homework.path for homework in outline.homeworks]

    parts = {}
    for name in lessons:
        page = lesson_page(root, name, links, script)
        add_navigation(page.cells, name, outline, part_path)
        parts[name] = in_parts(page, name, exits(outline, name, part_path))
    homes = _homes(parts)

    for name in public:
        (sources / name).parent.mkdir(parents=True, exist_ok=True)
        if name not in lessons:
            shutil.copyfile(root / RELEASE / name, sources / name)
        for path, page in parts.get(name, {}).items():
            for cell in page.cells:
                if cell.cell_type == "markdown":
                    text = with_html_diagrams(cell.source)
                    cell.source = _relinked(text, root, f"{RELEASE}/{name}", homeworks, homes)
            nbformat.write(page, sources / path)

    pages = {page.name: _with_citations(page.read_text(encoding="utf-8"), lessons) for page in PAGES.glob("*.md")}
    practice = _PRACTICE if script and _PRACTICE_PAGE in lessons else ""
    for place, text in {
        "edition": _LIVE if script else _PLAIN,
        "routes": routes(outline),
        "practice": practice,
    }.items():
        pages["index.md"] = pages["index.md"].replace(f"{{{place}}}", text)
    pages["index.md"] += contents(outline)
    pages["homework.md"] += "".join(_homework_entry(homework, lessons, links) for homework in outline.homeworks)
    pages["library.md"] = _relinked((root / LIBRARY).read_text(encoding="utf-8"), root, LIBRARY, homeworks, homes)
    for name, text in pages.items():
        (sources / name).write_text(with_sketches(text), encoding="utf-8")
    return [[path.removesuffix(".ipynb") for path in paths] for paths in parts.values()]


def _homes(parts: dict[str, dict[str, NotebookNode]]) -> dict[tuple[str, str], str]:
    """The page that holds each heading of each lesson that has several pages."""
    return {
        (f"{RELEASE}/{name}", _anchor(heading.strip().replace(" ", "-"))): path
        for name, pages in parts.items()
        for path, page in reversed(pages.items())
        for cell in page.cells
        if len(pages) > 1 and cell.cell_type == "markdown"
        for heading in re.findall(r"(?m)^#+ (.+)", cell.source)
    }


def _anchor(heading: str) -> str:
    """JupyterLab's anchors keep a heading's capitals and punctuation, and the book's do not."""
    return "#" + re.sub(r"[^\w-]", "", unquote(heading).lower())


def _relinked(markdown: str, root: Path, page: str, homeworks: list[str], homes: dict[tuple[str, str], str]) -> str:
    """Links that work in JupyterLab or on GitHub, made to work in the book. A broken one is left to fail the build."""

    def relink(link: re.Match[str]) -> str:
        if link["path"] is None:
            return link[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(link["path"])))
        if (name := target.removeprefix(f"{RELEASE}/")) in homeworks:
            return f"[{link['text']}](#{_label(name)})"
        if link["path"] and target.startswith(f"{RELEASE}/"):
            if (root / target).is_dir():  # which a static site cannot list
                return link["text"]
            if target.endswith(".md"):  # which would be taken for a page of the book
                return f"[{link['text']}](<path:{unquote(link['path'])}>)"
        if target == LIBRARY or not link["path"] or target.startswith(f"{RELEASE}/"):
            anchor = _anchor(link["heading"]) if link["heading"] else ""
            if home := homes.get((target if link["path"] else page, anchor)):
                return f"[{link['text']}](</{home}{anchor}>)"
            return f"[{link['text']}]({'/library.md' if target == LIBRARY else link['path']}{anchor})"
        return link["text"] if target.endswith(".md") and (root / target).is_file() else link[0]

    return _CODE_OR_LINK.sub(relink, markdown)


def _with_citations(markdown: str, lessons: list[str]) -> str:
    """A lesson that an instructor has taken out is cited without a link."""
    numbered = {posixpath.basename(name)[:2]: name for name in lessons}

    def cite(citation: re.Match[str]) -> str:
        lesson = numbered.get(citation[1]) if citation[1] else START_PAGE
        return f"{citation[0]}(<{lesson}>)" if lesson else citation[0].strip("[]")

    return CITATION.sub(cite, markdown)


def _label(homework: str) -> str:
    return "homework-" + re.sub(r"\W+", "-", homework.removesuffix(".ipynb").lower())


def _homework_entry(homework: Notebook, lessons: list[str], links: LiveLinks) -> str:
    """No question is shown, since an instructor may not yet have handed them out."""
    cited = ", ".join(f"[Lesson {number:02}]" for number in homework.needs)
    needs = f"It draws on {_with_citations(cited, lessons)}.\n\n" if cited else ""
    directions = f'<p class="live-note">To work on it at a computer, {links.directions(homework.path)}</p>'
    return f"\n({_label(homework.path)})=\n## {homework.title}\n\n{needs}{directions}\n"
