"""The files that run Python in a reader's browser. Folders are named for their contents, so no cache goes stale."""

import json
import zipfile
from fnmatch import fnmatch
from hashlib import sha256
from importlib.metadata import distribution
from importlib.resources import files
from io import BytesIO
from pathlib import Path

from ..downloads import NUMPY, PYODIDE, fetch, npm_files, write_files

_HERE = Path(__file__).parent
_CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
# Left out to shorten the download: NumPy's tests and headers, and Python's networks, consoles and old encodings.
_NOT_IN_NUMPY = "*/tests/* *.pyi *.h *.a *.pxd numpy/f2py/* numpy/random/_examples/* *_tests.*.so"
_NOT_IN_PYTHON = """email/* http/* xmlrpc/* wsgiref/* multiprocessing/* xml/dom/* xml/sax/* imaplib.py mailbox.py
pdb.py doctest.py pickletools.py encodings/cp[!4]* encodings/iso* encodings/mac* encodings/koi8*
_pyrepl/[!_p]* smtplib.py ftplib.py poplib.py optparse.py"""
_NOT_IN_LIBRARY = "running/* fresh_run.py hand_in.py hints.py papers.py saved_notebook.py widget.py"  # in notebook/
# zipimport compiles each module twice, the first time only to learn its file's name. Pyodide imports over a hundred as
# it starts, and Python runs this file before them.
_SITECUSTOMIZE = b"""import functools, zipimport
zipimport._compile_source = functools.lru_cache(8)(zipimport._compile_source)
"""
_STUDY = ["panel.js", "exam.js"]
_MARKDOWN = {"markdown_it": "markdown-it-py", "mdit_py_plugins": "mdit-py-plugins", "mdurl": "mdurl"}


def write_runtime(static: Path) -> str:
    """Returns the address, below `static`, of the script that starts a page."""
    python, numpy = f"pyodide-{PYODIDE.version}", f"numpy-{NUMPY.version}.zip"
    core = npm_files(PYODIDE, _CORE)
    core["pyodide-lock.json"] = json.dumps(json.loads(core["pyodide-lock.json"]) | {"packages": {}}).encode()
    standard = _without(_NOT_IN_PYTHON, core["python_stdlib.zip"])
    core["python_stdlib.zip"] = _zipped(standard | {"sitecustomize.py": _SITECUSTOMIZE})
    # Some servers do not know that .mjs is JavaScript, and a browser then refuses it.
    write_files(static / python, {name.replace(".mjs", ".js"): data for name, data in core.items()})
    write_files(static, {numpy: _zipped(_without(_NOT_IN_NUMPY, fetch(NUMPY).read_bytes()))})

    shared = [files("pokerprob") / "notebook/scripts/box.js", *(files("pokerbank") / "study" / name for name in _STUDY)]
    own = {path.name: path.read_bytes() for path in [*shared, *sorted((_HERE / "scripts").glob("*.js"))]}
    own |= {"library.zip": _zipped(library()), "bank.zip": _zipped(bank())}
    places = {"python": f"../{python}/", "numpy": f"../{numpy}"}
    own["places.js"] = f"export default {json.dumps(places)};\n".encode()
    folder = f"live-{sha256(b''.join(own.values())).hexdigest()[:12]}"
    write_files(static / folder, own)
    return f"{folder}/page.js"


def library() -> dict[str, bytes]:
    """All that a verdict or an explorer needs, but NumPy. Of pokercourse, only what runs in the browser is sent."""
    parents = {f"pokercourse/{package}__init__.py": b"" for package in ("", "book/", "book/live/")}
    needless = [f"pokerprob/notebook/{pattern}" for pattern in _NOT_IN_LIBRARY.split()]
    own = {
        name: code for name, code in _modules("pokerprob").items() if not any(fnmatch(name, one) for one in needless)
    }
    return own | parents | _modules("pokercourse.book.live.browser")


def bank() -> dict[str, bytes]:
    """What practice adds. An instructor's own problems are in no package, and so are never among these."""
    found = _modules("pokerbank")
    found["pokerbank/study/course.json"] = (files("pokerbank") / "study/course.json").read_bytes()
    for package, project in _MARKDOWN.items():
        licences = [file for file in distribution(project).files or [] if file.name.startswith("LICENSE")]
        found |= _modules(package) | {f"licences/{file}": Path(file.locate()).read_bytes() for file in licences}
    return found


def _modules(package: str) -> dict[str, bytes]:
    folder, prefix = Path(str(files(package))), package.replace(".", "/")
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*.py"))
    return {f"{prefix}/{name}": (folder / name).read_bytes() for name in names if "/." not in f"/{name}"}


def _without(patterns: str, data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if not any(fnmatch(name, one) for one in patterns.split())]
        return {name: archive.read(name) for name in names}


def _zipped(contents: dict[str, bytes]) -> bytes:
    """With no dates, so that the same contents give the same bytes."""
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(contents):
            archive.writestr(zipfile.ZipInfo(name), contents[name], zipfile.ZIP_DEFLATED)
    return data.getvalue()
