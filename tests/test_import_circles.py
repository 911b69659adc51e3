"""No file of the source imports itself by way of others, even for types or inside a function."""

import graphlib
import re
import tomllib
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]
# `from "…"` (in an import, an export or a JSDoc @import), `import "…"` and `import("…")`.
_SCRIPT_IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'`](\.[^"'`]+)["'`]""")


def python_imports(packages):
    graph = grimp.build_graph(*packages, exclude_type_checking_imports=False, cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def script_imports(folder):
    def imported_by(file):
        names = _SCRIPT_IMPORT.findall(file.read_text())
        # A name that is put together as the page runs can be any file that fits.
        patterns = (re.sub(r"\$\{.*?\}", "*", name) for name in names)
        return {found.resolve() for pattern in patterns for found in file.parent.glob(pattern)}

    return {file.resolve(): imported_by(file) for file in folder.rglob("*.js")}


def circle(imports):
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        return " imports ".join(map(str, reversed(error.args[1])))
    return None


def test_the_python_source_has_no_circle():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    imports = python_imports(project["tool"]["setuptools"]["package-dir"])

    assert imports["belote_hub.cli.main"]
    assert circle(imports) is None


def test_the_browsers_modules_have_no_circle():
    imports = script_imports(ROOT / "server/web")

    assert imports[(ROOT / "server/web/main.js").resolve()]
    assert circle(imports) is None


@pytest.mark.parametrize(
    "closing",
    [
        "import ring.a",
        "from .. import a",
        "from ring import name",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from ring.a import A",
        "def later():\n    from ring.a import A",
    ],
    ids=["plain", "relative", "by the package", "for types", "in a function"],
)
def test_a_circle_in_python_is_found(closing, tmp_path, monkeypatch):
    files = {"__init__": "import ring.a", "a": "import ring.inner.b", "inner/__init__": ""}
    (tmp_path / "ring/inner").mkdir(parents=True)
    for name, text in {**files, "inner/b": ""}.items():
        (tmp_path / f"ring/{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    assert circle(python_imports(["ring"])) is None

    (tmp_path / "ring/inner/b.py").write_text(closing)
    assert "ring.a imports ring.inner.b" in circle(python_imports(["ring"]))


@pytest.mark.parametrize(
    "closing",
    [
        'import "../a.js";',
        'export { a } from "../a.js";',
        '/** @import { A } from "../a.js" */',
        "const later = (name) => import(`../${name}.js`);",
    ],
    ids=["plain", "passed on", "for types", "in a function"],
)
def test_a_circle_in_the_browser_is_found(closing, tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "a.js").write_text('import {\n  b,\n} from "./inner/b.js";')
    (tmp_path / "inner/b.js").touch()
    assert circle(script_imports(tmp_path)) is None

    (tmp_path / "inner/b.js").write_text(closing)
    assert circle(script_imports(tmp_path))
