"""Joining several styles or scripts into one minified file, when it is first asked for.

Sent one by one, a pad's forty files would make a first visit half as large again. The scripts are
plain modules, and ESLint limits them to the few forms of import and export that this handles.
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

_IMPORT = re.compile(r'^import (?:(?:\* as )?(.+) from )?"(.+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)


def styles(names: Iterable[str]) -> str:
    """Return the named style sheets, minified and joined."""
    return "".join(cssmin(_read("css", name)) for name in names)


def scripts(names: Iterable[str], on_every_page: str = "phone") -> str:
    """Return the named scripts and all that they import, as one minified script.

    The modules that every page already loads are left out, unless this is that bundle.
    """
    wanted = _with_imports(names)
    present = () if on_every_page in wanted else _with_imports([on_every_page])
    modules = (_wrapped(name) for name in wanted if name not in present)
    return str(jsmin("\n".join(["const modules = globalThis.modules ??= {};", *modules])))


def _with_imports(names: Iterable[str]) -> list[str]:
    """Return the named modules and all that they import, each after its own imports."""
    needs, unread = {}, list(names)
    while unread:
        if (name := unread.pop()) not in needs:
            needs[name] = [
                _resolve_import(name, path) for _, path in _IMPORT.findall(_read("js", name))
            ]
            unread += needs[name]
    return list(TopologicalSorter(needs).static_order())


def _wrapped(name: str) -> str:
    """Return a module's source as a function call that stores its exports in `modules`."""
    source = _read("js", name)
    exports = ",".join(export for _, export in _EXPORT.findall(source))

    def rewrite_import(line: re.Match[str]) -> str:
        return f'const {line[1]} = modules["{_resolve_import(name, line[2])}"];' if line[1] else ""

    body = _EXPORT.sub(r"\1", _IMPORT.sub(rewrite_import, source))
    return f'modules["{name}"] ??= (() => {{\n{body}\nreturn {{{exports}}};}})();'


def _resolve_import(name: str, path: str) -> str:
    """Return the name of the module that module `name` imports by this relative path."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _read(kind: str, name: str) -> str:
    """Return the source of a "css" or "js" file by its name, or raise NotFound."""
    if not (path := _files(kind).get(name)):
        raise NotFound
    return path.read_text("utf-8")


@cache
def _files(kind: str) -> dict[str, Path]:
    """Return the path of every static "css" or "js" file, by its name without the suffix."""
    folder = ROOT / "static" / kind
    paths = folder.rglob(f"*.{kind}")
    return {path.relative_to(folder).with_suffix("").as_posix(): path for path in paths}
