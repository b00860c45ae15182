"""`create_starter`."""

from pathlib import Path
from typing import Annotated, NamedTuple, Unpack

from printkit.api.options import PackOption, SessionOptions
from printkit.api.parameters import Option, StrPath, api_function, to_optional_path
from printkit.core.diagnostics import create_input_error, format_suggestion
from printkit.core.located import normalize_key
from printkit.formats.suffixes import SPREADSHEET_SUFFIXES
lazy from printkit.config.pack import open_pack
lazy from printkit.schema.starters import SCHEMA_SUFFIX, write_starter, write_starter_book, write_starter_pack

_KIND_HELP = "book, expedition, setting, character, pack, or a shape of your own pack."
_PATH_HELP = "What to create: NAME.yaml, .toml, .json, .csv, .tsv, .xlsx, .ods, .md or .schema.json; or a directory."


class StarterOptions(SessionOptions, total=False):
    """The options of `create_starter`."""

    pack: PackOption


class StarterResult(NamedTuple):
    """The `path` of a starter of `kind`. `file_type` is "pack", "book", "example", "spreadsheet" or "json-schema"."""

    path: Path
    kind: str
    file_type: str


@api_function
def create_starter(
    kind: Annotated[str, Option("KIND", "Kind", _KIND_HELP)],
    path: Annotated[StrPath, Option("PATH", "Name", _PATH_HELP)],
    **options: Unpack[StarterOptions],
) -> StarterResult:
    """Write a starter of `kind` to `path`, for the pack in `options`. No existing file is replaced."""
    path = Path(path)
    if normalize_key(kind) == "pack":
        write_starter_pack(path)
        return StarterResult(path, "pack", "pack")
    schemas = open_pack(to_optional_path(options.get("pack"))).schemas
    schema = next((schema for name, schema in schemas.items() if normalize_key(name) == normalize_key(kind)), None)
    if schema is None and normalize_key(kind) == "book":
        write_starter_book(path)
        return StarterResult(path, "book", "book")
    if schema is None:
        hint = format_suggestion(kind, [*schemas, "pack", "book"])
        raise create_input_error(f"There is no starter for “{kind}”.", hint=hint, code="invalid-value")
    path = path if path.suffix or path.is_dir() else path.with_name(f"{path.name}.yaml")
    write_starter(schema, path)
    if path.name.lower().endswith(SCHEMA_SUFFIX):
        return StarterResult(path, schema.name, "json-schema")
    return StarterResult(path, schema.name, "spreadsheet" if path.suffix.lower() in SPREADSHEET_SUFFIXES else "example")
