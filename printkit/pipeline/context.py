"""A pack's data and layouts, run through template expansion and layout."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from printkit.config.editions import Edition
from printkit.config.manifest_entries import DocumentEntry
from printkit.config.pack import Pack
from printkit.core.content import Element
from printkit.core.diagnostics import Diagnostic, DiagnosticCollector
from printkit.core.located import LocatedDict, get_location
from printkit.core.units import format_paper_size
from printkit.display.items import DisplayDocument
from printkit.expressions.budget import ITEM_COST, consume_budget
from printkit.layout.elements.registry import LAYOUT_SYNTAX
from printkit.layout.pagination.paginator import layout_document
from printkit.layout.theme import TextSettings, Theme
from printkit.pipeline.options import BuildOptions, parse_direction
from printkit.pipeline.rendering import create_chapter_painter, finish_pages
from printkit.runtime.dependencies import cache_by_dependencies
from printkit.templates.definitions import LayoutDefinitions, load_definitions
from printkit.templates.expander import TemplateExpander
from printkit.text.coverage import note_installed_fonts
from printkit.text.direction import is_right_to_left_document
lazy from printkit.pipeline.press import compute_gutter
lazy from printkit.random_tables import RandomTables, load_tables
lazy from printkit.schema.records import create_blank_record, read_records

_TABLE_ROW_COST = 40 * ITEM_COST  # of one rolled result or formatted row, in an expression's budget


class _LazyMapping(Mapping[str, Any]):
    """Computes the value for each of `keys` on first access, since most layouts never read them."""

    def __init__(self, keys: Sequence[str], compute: Callable[[str], Any]) -> None:
        self._keys = dict.fromkeys(keys)
        self._compute = compute
        self._values: dict[str, Any] = {}

    def __getitem__(self, key: str) -> Any:
        if key not in self._keys:
            raise KeyError(key)
        if key not in self._values:
            self._values[key] = self._compute(key)
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


class PackContext:
    """The variables that the layouts of `pack` can read. Problems are added to `diagnostics`.

    Unless it `keeps_items`, a chapter's pages have only their painted layer, which may come from the disk cache.
    """

    def __init__(self, pack: Pack, diagnostics: DiagnosticCollector, *, keeps_items: bool = True) -> None:
        self.keeps_items = keeps_items
        self.pack = pack
        self.diagnostics = diagnostics
        self.max_element_count = 0  # if set, it lowers the expander's own limit
        self.work = 0.0  # of the documents laid out so far, in multiples of one document's limits
        names = [entry.name for entry in pack.documents.values() if entry.schema_name]
        self.samples = _LazyMapping(names, self._read_samples)
        self.blank = _LazyMapping(names, self._create_blank_record)

    def _create_blank_record(self, document_name: str) -> LocatedDict:
        return create_blank_record(self.pack.get_schema(self.pack.get_document(document_name).schema_name))

    def _read_samples(self, document_name: str) -> dict[str, LocatedDict]:
        entry = self.pack.get_document(document_name)
        return self._load_cached(
            ("samples", entry.samples, entry.schema_name), partial(_read_samples, self.pack, entry)
        )

    @cached_property
    def tables(self) -> RandomTables:
        """The pack's random tables."""
        return self._load_cached("tables", partial(load_tables, self.pack.directory.root / "tables"))

    def _load_cached[Value](self, key: Hashable, load: Callable[[DiagnosticCollector], Value]) -> Value:
        def load_with_diagnostics() -> tuple[Value, list[Diagnostic]]:
            collector = DiagnosticCollector()
            return load(collector), collector.diagnostics

        value, diagnostics = cache_by_dependencies((self.pack.directory.root, key), load_with_diagnostics)
        self.diagnostics.extend(diagnostics)
        self.diagnostics.raise_errors()
        return value

    def create_scope(self, options: BuildOptions) -> dict[str, Any]:
        """Return the variables that every layout can read in a build with `options`."""
        short_side, long_side = sorted(options.paper_size)
        variables = {
            "pack": {"name": self.pack.name, "language": self.pack.language},
            "edition": options.edition.name,
            "paper": {
                "name": format_paper_size(options.paper_size),
                "short": short_side,
                "long": long_side,
                "safe": options.edition.safe_margin,
            },
            "numbered": options.copy_count,
            "samples": self.samples,
            "blank": self.blank,
        }
        if (self.pack.documents or self.pack.decks) and self.pack.list_data_files("tables"):
            variables |= _create_table_variables(self.tables)
        for value in self.pack.data.values():  # a workbook has notes on what it hid
            self.diagnostics.extend(getattr(value, "diagnostics", ()))
        return self.pack.data | variables

    def load_definitions(self, layout_name: str, options: BuildOptions) -> LayoutDefinitions:
        """Load the layout `layout_name` with the theme and edition of `options`."""
        theme_name = options.theme or self.pack.theme
        return load_definitions(
            LAYOUT_SYNTAX, self.pack, theme_name, layout_name, options.edition.name, self.diagnostics
        )

    def layout_document(
        self,
        definitions: LayoutDefinitions,
        options: BuildOptions,
        variables: dict[str, Any],
        fillable: bool = False,
        create_theme: Callable[[LayoutDefinitions, Edition, str, TextSettings], Theme] = Theme,
    ) -> DisplayDocument:
        """Expand `definitions` with `variables` and lay the result out for `options`, as a form if `fillable`.

        `create_theme` may return the theme of an earlier call.
        """
        scope = {"words": definitions.words, "fillable": fillable} | self.create_scope(options) | variables
        expander = TemplateExpander(definitions, scope, self.diagnostics)
        if self.max_element_count:
            expander.limits.max_element_count = min(expander.limits.max_element_count, self.max_element_count)
        try:
            root = expander.expand_document()
        finally:
            self.work += expander.limits.measure_work()
        self.diagnostics.raise_errors()
        text_settings = self.create_text_settings(options, _list_texts(root), root.options.get("language"))
        theme = create_theme(definitions, options.edition, self.pack.language, text_settings)
        document = layout_document(
            root,
            theme,
            options.paper_size,
            expander.expand_part,
            self.diagnostics,
            fillable,
            options.copy_count,
            create_chapter_painter(options, theme, self.keeps_items),
        )
        edition = options.edition
        if edition.shop and (gutter := compute_gutter(document, edition.shop, options)) > edition.gutter:
            options = replace(options, edition=replace(edition, gutter=gutter))
            return self.layout_document(definitions, options, variables, fillable)
        return finish_document(document, theme, self.diagnostics)

    def create_text_settings(
        self, options: BuildOptions, texts: Iterable[str], language: str | None = None
    ) -> TextSettings:
        """Return the settings for a build with `options` of `texts`, in `language` or else in the pack's."""
        direction = options.direction or self.pack.direction
        if direction:
            is_right_to_left = parse_direction(direction, get_location(direction)) == "rtl"
        else:
            is_right_to_left = is_right_to_left_document(language or self.pack.language, texts)
        return TextSettings(is_right_to_left, options.font, options.fallback_fonts)


def finish_document(document: DisplayDocument, theme: Theme, diagnostics: DiagnosticCollector) -> DisplayDocument:
    """Return `document`, mirrored if `theme` is right to left. Note in `diagnostics` the installed fonts it uses."""
    diagnostics.extend(note_installed_fonts(item for page in document.pages for item in page.items))
    is_right_to_left = theme.text_settings.is_right_to_left
    pages = finish_pages(document.pages, theme.edition.reflow, is_right_to_left)
    return replace(document, pages=pages, is_right_to_left=is_right_to_left)


def _list_texts(root: Element) -> list[str]:
    elements = [root]
    for element in elements:
        elements += element.children
    return [span.text for element in elements for span in element.spans]


def _create_table_variables(tables: RandomTables) -> dict[str, Any]:
    def format_table(name: str, settings: Mapping[str, str] | None = None) -> dict[str, Any]:
        table = tables.format_table(name, settings)
        consume_budget(_TABLE_ROW_COST * len(table["rows"]))
        return table

    def roll_table(
        name: str, count: int = 1, seed: int = 1, settings: Mapping[str, str] | None = None
    ) -> Sequence[str]:
        consume_budget(_TABLE_ROW_COST * int(count))
        return tables.roll_table(name, int(count), int(seed), settings)

    return {"tables": _LazyMapping(tables.names, tables.format_table), "table": format_table, "rolled": roll_table}


def _read_samples(pack: Pack, entry: DocumentEntry, diagnostics: DiagnosticCollector) -> dict[str, LocatedDict]:
    pack, samples = replace(pack), {}  # a copy loads its schemas again, which records them as dependencies
    paths = pack.list_data_files(entry.samples) if entry.samples else []
    if entry.samples and not paths and not os.path.isdir(pack.directory.root / entry.samples):
        message = f"There is no directory “{entry.samples}”."
        diagnostics.add_error(message, entry.samples.location, "Name one in the pack.", code="missing-file")
    for path in paths:
        records = read_records(path, pack.get_schema(entry.schema_name), diagnostics)
        for number, record in enumerate(records, 1):
            samples[f"{path.stem}-{number}" if len(records) > 1 else path.stem] = record
    return samples
