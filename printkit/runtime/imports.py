"""Defers imports until their first use, in a process that printkit owns.

Python's own switch for this would either change every library, or make the other libraries' lazy imports eager.
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

# Others, such as Pillow, pypdfium2 and most of ReportLab, depend on the side effects of their imports.
_DEFERRING_PREFIXES = ("printkit.", "typer.", "jinja2.", "pypdf.", "reportlab.lib.utils.")


class _AllModules:
    def __contains__(self, name: str) -> bool:
        return True


class _DeferringLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        """Run `module`, with all of its top-level imports lazy."""
        vars(module)["__lazy_modules__"] = _AllModules()
        super().exec_module(module)


class _DeferringFinder:
    def find_spec(self, name: str, path: list[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """Find the module `name` on `path` for `target`, if it is one whose imports are deferred."""
        spec = PathFinder.find_spec(name, path, target) if f"{name}.".startswith(_DEFERRING_PREFIXES) else None
        if spec and type(spec.loader) is SourceFileLoader:
            spec.loader = _DeferringLoader(name, spec.loader.path)
        return spec


def defer_imports() -> None:
    """Make the imports of printkit and some of its libraries lazy, so that a command loads only what it uses."""
    sys.meta_path.insert(0, _DeferringFinder())  # type: ignore[arg-type]
