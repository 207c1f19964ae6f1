"""A course's units, lessons and homeworks, in order, as course.toml lists them."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from .errors import CourseError
from .layout import OUTLINE, SOURCE, files_in
from .migration import write_outline
from .routes import Route, read_lessons, read_route

FORMAT = 2


@dataclass(frozen=True)
class Notebook:
    path: str  # below solutions/ and course/ alike, such as 3-low-boards/07-overcards.ipynb
    title: str
    prerequisites: tuple[str, ...] = ()  # the lessons or parts to take first, such as 04 and 16b
    parts: int = 1
    question: str = ""
    topic: str = ""  # by its standard name

    @property
    def needs(self) -> tuple[int, ...]:
        """The numbers of the lessons that its prerequisites are in."""
        return tuple(dict.fromkeys(int(name[:2]) for name in self.prerequisites))

    @property
    def part_names(self) -> list[str]:
        """Such as 07 alone, or 21a and 21b."""
        letters = ascii_lowercase[: self.parts] if self.parts > 1 else [""]
        return [] if self.number is None else [f"{self.number:02}{letter}" for letter in letters]

    def part_numbers(self, taken: Collection[str]) -> list[int]:
        """Of the parts whose names are taken. A notebook with no named parts is all Part 1."""
        return [number for number, name in enumerate(self.part_names, 1) if name in taken] or [1]

    @property
    def folder(self) -> str:
        return self.path.partition("/")[0]

    @property
    def number(self) -> int | None:
        """A lesson's number, which begins its file's name. The project's pages have none."""
        found = re.match(r"[^/]+/(\d\d)-", self.path)
        return int(found[1]) if found else None


@dataclass(frozen=True)
class Unit:
    title: str
    lessons: tuple[Notebook, ...]

    @property
    def folder(self) -> str:
        return self.lessons[0].folder

    @property
    def heading(self) -> str:
        number = re.match(r"([1-9]\d*)-", self.folder)
        return f"{number[1]}. {self.title}" if number else self.title


@dataclass(frozen=True)
class Outline:
    """Only a unit's notebooks show their solutions. Everything else keeps them secret."""

    units: tuple[Unit, ...]
    homeworks: tuple[Notebook, ...]
    unlisted: tuple[str, ...] = ()
    routes: tuple[Route, ...] = ()

    @property
    def lessons(self) -> list[Notebook]:
        return [lesson for unit in self.units for lesson in unit.lessons]

    @property
    def notebooks(self) -> list[Notebook]:
        return [*self.lessons, *self.homeworks]

    @property
    def unit_folders(self) -> list[str]:
        return [unit.folder for unit in self.units]

    @property
    def homework_folders(self) -> list[str]:
        return list(dict.fromkeys(homework.folder for homework in self.homeworks))


def read_outline(root: Path) -> Outline:
    """The notebooks that solutions/ holds. One that is listed and absent is passed over, so a unit can be deleted."""
    present = [name.as_posix() for name in files_in(root / SOURCE) if name.suffix == ".ipynb"]
    if not (root / OUTLINE).exists():
        if not present:
            return Outline((), ())
        write_outline(root, present)
    listed = read_listing(root / OUTLINE)
    units = (Unit(unit.title, tuple(one for one in unit.lessons if one.path in present)) for unit in listed.units)
    return Outline(
        tuple(unit for unit in units if unit.lessons),
        tuple(homework for homework in listed.homeworks if homework.path in present),
        tuple(sorted(set(present) - {notebook.path for notebook in listed.notebooks})),
        listed.routes,
    )


def read_listing(path: Path) -> Outline:
    try:
        return _outline(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except UnicodeError:
        raise CourseError(f"{OUTLINE} cannot be read. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, CourseError) as error:
        raise CourseError(f"{OUTLINE}: {error}") from None


def _outline(document: dict[str, Any]) -> Outline:
    match document:
        case {"format": int(version)} if version > FORMAT:
            raise CourseError(f"its format is {version}, and this pokercourse reads {FORMAT}. Upgrade pokercourse.")
        case {"format": 1 | 2}:
            _refuse_other_keys(document, "format", "unit", "homework", "route")
        case _:
            raise CourseError(f"its first line must be `format = {FORMAT}`.")
    units, homeworks, routes = (document.get(key, []) for key in ("unit", "homework", "route"))
    if not all(isinstance(entries, list) for entries in (units, homeworks, routes)):
        raise CourseError("write [[unit]], [[homework]] and [[route]] with two pairs of brackets.")
    outline = Outline(tuple(map(_unit, units)), tuple(map(_notebook, homeworks)), (), tuple(map(read_route, routes)))
    names = [notebook.path for notebook in outline.notebooks] + outline.unit_folders + outline.homework_folders
    names += (f"lesson {lesson.number:02}" for lesson in outline.lessons if lesson.number is not None)
    if repeated := [name for name, times in Counter(names).items() if times > 1]:
        raise CourseError(f"{repeated[0]} is listed twice. Each unit and each homework needs a folder of its own.")
    return outline


def _unit(entry: object) -> Unit:
    match entry:
        case {"title": str(title), "lessons": [_, *_] as lessons}:
            _refuse_other_keys(entry, "title", "lessons")
            unit = Unit(title, tuple(map(_notebook, lessons)))
            if any(lesson.folder != unit.folder for lesson in unit.lessons):
                raise CourseError(f"the lessons of the unit {title!r} must all be in one folder.")
            return unit
    raise CourseError(f"a unit needs a `title` and a list of `lessons`, and this one has {entry}.")


def _notebook(entry: object) -> Notebook:
    match entry:
        case {"notebook": str(path), "title": str(title), **others}:
            _refuse_other_keys(entry, "notebook", "title", "needs", "parts", "question", "topic")
            parts, question = others.get("parts", 1), others.get("question", "")
            if not re.fullmatch(r"[^/\\]+/[^/\\]+\.ipynb", path):
                raise CourseError(f"{path!r} should be a folder of {SOURCE}/ and a notebook in it, like hw1/hw1.ipynb.")
            if not (type(parts) is int and 0 < parts <= len(ascii_lowercase) and isinstance(question, str)):
                raise CourseError(f"`parts` of {path} should be a number from 1 to 26, and `question` should be text.")
            if not isinstance(topic := others.get("topic", ""), str):
                raise CourseError(f"`topic` of {path} should be text.")
            needs = read_lessons(others.get("needs", []), f"`needs` of {path}")
            return Notebook(path, title, needs, parts, question, topic)
    raise CourseError(f"a lesson or a homework needs a `notebook` and a `title`, and this one has {entry}.")


def _refuse_other_keys(entry: Any, *keys: str) -> None:
    for key in entry:
        if key not in keys:
            raise CourseError(f"`{key}` is not known here. The keys are: {', '.join(keys)}.")
