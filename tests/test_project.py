"""The rules of the source tree, and the wheel built from it."""

import ast
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

import printkit
from printkit.api.parameters import list_parameters
from printkit.cli.app import COMMANDS

ROOT = Path(__file__).parent.parent
TREES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes())
    for path in sorted((ROOT / "printkit").rglob("*.py"))
}
# A package imports only those before it.
PACKAGES = [
    *("core", "runtime", "formats", "schema", "config", "expressions", "random_tables", "templates", "display"),
    *(
        "text",
        "layout",
        "pdf",
        "render",
        "imposition",
        "preflight",
        "pipeline",
        "cards",
        "components",
        "api",
        "studio",
        "cli",
    ),
]
LIBRARY_INTERNALS = re.compile(r"reportlab\.pdfbase\.pdfdoc|(reportlab|pypdf)(\.\w+)*\._")
DIAGNOSTIC_FACTORIES = {"create_input_error", "add_error", "add_warning", "add_note", "Diagnostic"}


def iter_nodes(*node_types):
    for name, tree in TREES.items():
        yield from ((name, node) for node in ast.walk(tree) if isinstance(node, node_types))


def iter_imports():
    """Local and lazy imports are included."""
    for name, node in iter_nodes(ast.Import, ast.ImportFrom):
        assert not getattr(node, "level", 0), f"{name} has a relative import"
        prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        yield from ((name, prefix + alias.name) for alias in node.names)


def get_callee_name(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def test_imports_follow_package_order():
    violations = []
    for name, imported in iter_imports():
        package, (top, *parts) = name.split("/")[1], imported.split(".")
        if package in ("__init__.py", "__main__.py") or top != "printkit" or parts == ["__version__"]:
            continue
        target = parts[0] if parts and parts[0] in PACKAGES else "api"  # the root package re-exports the API
        if PACKAGES.index(target) > PACKAGES.index(package):
            violations.append((name, imported))
    assert violations == []
    assert {name.split("/")[1] for name in TREES} == {*PACKAGES, "__init__.py", "__main__.py"}


def test_only_pdf_modules_import_library_internals():
    imports = [(name, imported) for name, imported in iter_imports() if LIBRARY_INTERNALS.match(imported)]
    owners = ("printkit/pdf/", "printkit/formats/pdf_reader.py")
    assert [(name, imported) for name, imported in imports if not name.startswith(owners)] == []


def test_class_names_are_unique():
    counts = Counter(node.name for _, node in iter_nodes(ast.ClassDef) if not node.name.startswith("_"))
    assert [name for name, count in counts.items() if count > 1] == []


def test_every_diagnostic_has_a_code():
    calls = [(name, call) for name, call in iter_nodes(ast.Call) if get_callee_name(call) in DIAGNOSTIC_FACTORIES]
    assert calls
    assert [(name, call.lineno) for name, call in calls if not {"code", None} & {it.arg for it in call.keywords}] == []


def test_option_references_name_api_parameters():
    functions = [getattr(printkit, name) for name in printkit.__all__ if name.islower()]
    known_names = {parameter.name for function in functions for parameter in list_parameters(function)}
    references = [
        (name, call.args[0].value)
        for name, call in iter_nodes(ast.Call)
        if get_callee_name(call) in ("mark_option", "locate_option") and isinstance(call.args[0], ast.Constant)
    ]
    assert references
    assert [reference for reference in references if reference[1] not in known_names] == []


def test_flags_appear_only_in_cli_and_option_declarations():
    strings = [(name, node.value) for name, node in iter_nodes(ast.Constant) if isinstance(node.value, str)]
    mentions = [(name, text) for name, text in strings if re.search(r"(^|\s)--[a-z]{3}", text)]
    assert [mention for mention in mentions if not mention[0].startswith(("printkit/cli/", "printkit/api/"))] == []


def test_caches_belong_to_the_session():
    module_state = []
    for name, tree in TREES.items():
        for statement in tree.body:
            expressions = [*getattr(statement, "decorator_list", ()), getattr(statement, "value", None)]
            texts = [ast.unparse(expression) for expression in expressions if expression]
            pattern = r"(functools\.)?(lru_)?cache\b(?!_)|ContextVar\(|(threading\.)?local\(|(\{\}|\[\]|set\(\))$"
            module_state += [(name, text) for text in texts if re.match(pattern, text)]
    module_state += [(name, "global") for name, _ in iter_nodes(ast.Global)]
    assert [name for name, _ in module_state] == ["printkit/runtime/session.py"], module_state


def test_engine_names_bundled_game_only_as_default_pack():
    lines = [
        line for name in TREES for line in (ROOT / name).read_text("utf-8").splitlines() if "orchid" in line.lower()
    ]
    assert lines == ['DEFAULT_PACK = BUNDLED_DIRECTORY / "data" / "orchidelirium"']


def test_help_lists_every_command(printkit):
    assert re.findall(r"^  ([a-z]+)  ", printkit("--help").stdout, re.MULTILINE) == list(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_command_has_help(printkit, command):
    assert printkit(command, "--help").stdout.startswith(f"Usage: printkit {command}")


def test_manual_links_resolve():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
        for target in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", prose):
            assert (page.parent / target).exists(), (page.name, target)


def test_wheel_builds_kit_from_another_directory(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    (working_directory := tmp_path / "elsewhere").mkdir()
    script = "import printkit.cli, printkit.runtime.files as files; print(files.BUNDLED_DIRECTORY); printkit.cli.main()"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    command = [sys.executable, "-c", script, "build"]
    result = subprocess.run(command, cwd=working_directory, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith(str(tmp_path / "site"))
    assert (working_directory / "output" / "booklet-print.pdf").read_bytes().startswith(b"%PDF")
