"""Several styles or scripts as one small file, made when it is first asked for.

Sent one by one, a pad's forty files make a first visit half as large again. The scripts are plain
modules, and ESLint keeps them to the few forms of import and export that this handles.
"""

import posixpath
import re
from collections.abc import Iterable
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from rcssmin import cssmin
from rjsmin import jsmin
from werkzeug.exceptions import NotFound

from companion.store.db.folder import ROOT

_ON_EVERY_PAGE = "phone"
_IMPORT = re.compile(r'^import (?:(?:\* as )?(.+) from )?"(.+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)


def styles(names: Iterable[str]) -> str:
    return "".join(cssmin(_read("css", name)) for name in names)


def scripts(names: Iterable[str]) -> str:
    """With all that they import, but for what every page has already."""
    wanted = _with_imports(names)
    present = () if _ON_EVERY_PAGE in wanted else _with_imports([_ON_EVERY_PAGE])
    modules = (_wrapped(name) for name in wanted if name not in present)
    return str(jsmin("\n".join(["const modules = globalThis.modules ??= {};", *modules])))


def _with_imports(names: Iterable[str]) -> list[str]:
    """Each after those that it needs."""
    needs, unread = {}, list(names)
    while unread:
        if (name := unread.pop()) not in needs:
            needs[name] = [_beside(name, path) for _, path in _IMPORT.findall(_read("js", name))]
            unread += needs[name]
    return list(TopologicalSorter(needs).static_order())


def _wrapped(name: str) -> str:
    source = _read("js", name)
    exports = ",".join(export for _, export in _EXPORT.findall(source))

    def taken(line: re.Match[str]) -> str:
        return f'const {line[1]} = modules["{_beside(name, line[2])}"];' if line[1] else ""

    body = _EXPORT.sub(r"\1", _IMPORT.sub(taken, source))
    return f'modules["{name}"] ??= (() => {{\n{body}\nreturn {{{exports}}};}})();'


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _read(kind: str, name: str) -> str:
    if not (path := _files(kind).get(name)):
        raise NotFound
    return path.read_text("utf-8")


@cache
def _files(kind: str) -> dict[str, Path]:
    folder = ROOT / "static" / kind
    paths = folder.rglob(f"*.{kind}")
    return {path.relative_to(folder).with_suffix("").as_posix(): path for path in paths}
