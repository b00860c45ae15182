"""`describe_pack`."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, Unpack

from printkit.api.options import SessionOptions
from printkit.api.parameters import StrPath, api_function, to_optional_path
from printkit.core.diagnostics import InputError
lazy from printkit.config.manifest_entries import DocumentEntry
lazy from printkit.config.pack import Pack, open_pack
lazy from printkit.schema.model import Schema


class DocumentDescription(NamedTuple):
    """One thing that a pack prints. `schema` is that of the records that fill it, and `samples` are such records."""

    name: str
    title: str
    kind: Literal["document", "deck", "box", "standees"] = "document"
    fold: str = ""
    schema: Schema | None = None
    samples: tuple[Path, ...] = ()
    can_deal: bool = False  # the pack has rules for the `deal` option, which deal characters


class PackDescription(NamedTuple):
    """A pack's `name`, its `documents` by name, and whether it `has_tables` to roll on."""

    name: str
    documents: dict[str, DocumentDescription]
    has_tables: bool


@api_function
def describe_pack(source: StrPath | None = None, **options: Unpack[SessionOptions]) -> PackDescription:
    """List what `build_document` can build from the pack `source`, in the session of `options`."""
    pack = open_pack(to_optional_path(source))
    documents = [
        *(_describe_document(pack, entry) for entry in pack.documents.values()),
        *(DocumentDescription(name, name.replace("-", " "), "deck") for name in pack.decks),
        *(DocumentDescription(name, name.replace("-", " "), "box") for name in pack.boxes),
        *(DocumentDescription(name, name.replace("-", " "), "standees") for name in pack.standees),
    ]
    by_name = {str(document.name): document for document in documents}
    return PackDescription(pack.name, by_name, (pack.directory.root / "tables").is_dir())


def _describe_document(pack: Pack, entry: DocumentEntry) -> DocumentDescription:
    description = DocumentDescription(entry.name, entry.output.replace("-", " "), fold=entry.fold.lower())
    can_deal = "character" in (entry.name, entry.schema_name) and pack.directory.has_file("deal.yaml")
    with suppress(InputError):  # reported when the document is built
        if entry.schema_name:
            description = description._replace(schema=pack.get_schema(entry.schema_name), can_deal=can_deal)
        if entry.samples:
            description = description._replace(samples=tuple(pack.list_data_files(entry.samples)))
    return description
