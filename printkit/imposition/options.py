"""The options and the result of an imposition. Lengths are in points."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from printkit.core.diagnostics import (
    UNKNOWN_LOCATION,
    SourceLocation,
    create_input_error,
    format_suggestion,
    mark_command,
    mark_option,
)
from printkit.core.units import INCH, MM, Size, parse_length
from printkit.imposition.planning.fold_schemes import FOLD_SCHEMES
from printkit.imposition.planning.plan import SheetSide

FOLD_SUMMARIES = {name: scheme.summary for name, scheme in FOLD_SCHEMES.items()}
GUTTERFOLD = "gutterfold"  # for cards only
FLIP_EDGES = ("long", "short")
GRID_KINDS = ("square", "hex", "hex-flat")
MAX_PAGE_COUNT = 100_000
MAX_PAGES_PER_SIDE = 256
_BIND_EDGES = ("side", "top")
_MAX_SHEET_THICKNESS = 0.6 * MM
_THICKNESS_PER_GSM = 0.1 * MM / 80
_MIN_SQUARE_SIZE = 5 * MM
_MAX_SQUARE_COUNT = 1000
_NESTED_FOLDS = tuple(name for name, scheme in FOLD_SCHEMES.items() if scheme.gathering == "nested")
# The options that apply to only some folds, by their public names.
FOLDS_BY_OPTION = frozendict(
    sheets=("signatures", "quarto", "octavo"),
    panels=("accordion",),
    up=("nup",),
    copies=("repeat",),
    creep=_NESTED_FOLDS,
    creep_total=_NESTED_FOLDS,
    cover=(*_NESTED_FOLDS, "stack"),
    gutter=(*_NESTED_FOLDS, "stack"),
)


@dataclass(frozen=True, kw_only=True)
class SheetOptions:
    """The validated options that all impositions share."""

    paper: Size | None = None  # None: the printer profile's, else the better of A4 and Letter
    flip: str | None = None  # None: the printer profile's, else the edge that turns the sheet left to right
    pages: str | None = None  # page ranges, such as "1-8,12"
    margin: float | None = None  # None: 0 for folds, the safe margin for cards and tiles
    marks: bool | None = None  # None: mark cuts only
    manual_duplex: bool = False
    reverse_backs: bool = False
    use_profile: bool = True
    is_standalone: bool = True  # False for a stage of another build, which does not expose most of these options
    password: str | None = field(default=None, repr=False)
    ask_password: Callable[[str], str] | None = None  # called with the name of an encrypted file

    def __post_init__(self) -> None:
        object.__setattr__(self, "flip", parse_flip(self.flip))
        validate_non_negative(margin=self.margin)
        if self.reverse_backs and not self.manual_duplex:
            message = f"{mark_option('reverse_backs')} has no effect without {mark_option('manual_duplex')}."
            raise create_input_error(message, code="option-conflict")

    def format_hint(self, option_reference: str, purpose: str) -> str:
        """Return a sentence that advises `option_reference` for `purpose`."""
        if self.is_standalone:
            return f"Set {option_reference} to {purpose}."
        return f"To {purpose}, pass the unfolded PDF to {mark_command('impose')} with {option_reference}."


@dataclass(frozen=True, kw_only=True)
class FoldOptions(SheetOptions):
    """The validated options of a fold."""

    fold: str = field(default="saddle", kw_only=False)
    bind: str | None = None  # None: top for landscape pages that are larger that way, else side
    rtl: bool = False
    keep_last: int = 0  # the number of final pages that follow any blank padding
    split_spreads: bool = False
    cover: bool = False  # write the first two and last two pages to a separate file
    sheets: int | None = None  # the maximum per signature
    panels: int | None = None
    up: int | None = None
    copies: int | None = None
    pages_per_copy: int | None = None  # for an input that is a run of separately folded copies
    true_size: bool = False  # never scale, and reject pages that do not fit
    gutter: float = 0  # the binding margin that is added to each page
    creep: float = 0  # the thickness of one sheet
    creep_total: float = 0  # alternatively, how far the innermost sheet protrudes

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "fold", parse_fold(self.fold))
        if self.bind is not None:
            object.__setattr__(self, "bind", parse_choice(self.bind, _BIND_EDGES, "a binding edge"))
        validate_non_negative(
            keep_last=self.keep_last, gutter=self.gutter, creep=self.creep, creep_total=self.creep_total
        )
        counts = {"sheets": self.sheets, "panels": self.panels, "up": self.up, "copies": self.copies}
        for name, count in counts.items():
            minimum = 2 if name == "panels" else 1
            if count is not None and not minimum <= count <= MAX_PAGES_PER_SIDE:
                message = f"{mark_option(name)} must be from {minimum} to {MAX_PAGES_PER_SIDE}, not {count}."
                raise create_input_error(message, code="invalid-value")
        self._reject_ignored_options(
            **counts, creep=self.creep, creep_total=self.creep_total, cover=self.cover, gutter=self.gutter
        )
        self._validate_creep()

    def _reject_ignored_options(self, **values: object) -> None:
        """Reject an option that the fold ignores, so that nobody prints in the belief that it applied."""
        for name, folds in FOLDS_BY_OPTION.items():
            if values[name] and self.fold not in folds:
                raise create_input_error(
                    f"{mark_option(name)} has no effect on the {self.fold} fold.",
                    hint=f"It applies to these folds: {', '.join(folds)}.",
                    code="option-conflict",
                )

    def _validate_creep(self) -> None:
        creep, creep_total = mark_option("creep"), mark_option("creep_total")
        if self.creep and self.creep_total:
            raise create_input_error(f"Set {creep} or {creep_total}, not both.", code="option-conflict")
        if self.creep > _MAX_SHEET_THICKNESS:
            raise create_input_error(
                f"{creep} is the thickness of one sheet, and {self.creep / MM:g}mm is too thick.",
                hint=f"Office paper is 0.1mm. For a measurement of the whole booklet, use {creep_total}.",
                code="invalid-value",
            )


@dataclass(frozen=True, kw_only=True)
class TileOptions(SheetOptions):
    """The validated options of tiling. With neither `size` nor `squares`, pages keep their true size."""

    overlap: float = 10 * MM
    size: Size | None = None  # scale each page to fit this size
    squares: float | None = None  # alternatively, scale each page to this many squares in width
    square_size: float | None = None  # None: one inch
    grid: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        validate_non_negative(overlap=self.overlap)
        if self.grid is not None:
            object.__setattr__(self, "grid", parse_choice(self.grid, GRID_KINDS, "a grid"))
        squares, square_size = mark_option("squares"), mark_option("square_size")
        if self.squares is not None and not 1 <= self.squares <= _MAX_SQUARE_COUNT:
            message = f"{squares} must be from 1 to {_MAX_SQUARE_COUNT:,}, not {self.squares:g}."
            raise create_input_error(message, code="invalid-value")
        if self.cell_size < _MIN_SQUARE_SIZE:
            message = f"{square_size} must be at least 5mm, not {self.cell_size / MM:g}mm."
            raise create_input_error(message, hint="For inches, write it like 1in.", code="invalid-value")
        if self.squares and self.size:
            raise create_input_error(f"Set {squares} or {mark_option('size')}, not both.", code="option-conflict")
        if self.square_size and not (self.squares or self.grid):
            message = f"{square_size} has no effect without {squares} or {mark_option('grid')}."
            raise create_input_error(message, code="option-conflict")

    @property
    def cell_size(self) -> float:
        """The width of one square or hexagon."""
        return INCH if self.square_size is None else self.square_size


@dataclass(frozen=True)
class ImpositionResult:
    """The sheets that an imposition produced, and how to print them."""

    print_instructions: str  # one sentence on printing and assembly
    notes: tuple[str, ...]
    sides: tuple[SheetSide, ...]
    page_labels: tuple[str, ...] = ()  # the input page number for each `page_index` in `sides`
    crease_sides: tuple[SheetSide, ...] = ()  # the first two sides, with their folds and cuts as marks
    cover_side_count: int = 0  # the number of leading `sides` that are a separate cover


def validate_non_negative(**values: float | None) -> None:
    """Raise InputError if any of `values`, which are keyed by option name, is negative."""
    for name, value in values.items():
        if value is not None and value < 0:
            raise create_input_error(f"{mark_option(name)} cannot be negative.", code="invalid-value")


def parse_fold(text: str, extra_names: Collection[str] = (), location: SourceLocation = UNKNOWN_LOCATION) -> str:
    """Return the fold, or the one of `extra_names`, that `text` names. Report an error at `location`."""
    name = text.strip().lower().replace("n-up", "nup")
    return name if name == GUTTERFOLD else parse_choice(name, [*FOLD_SCHEMES, *extra_names], "a fold", location)


def parse_thickness(text: str, location: SourceLocation) -> float:
    """Return the paper thickness `text`, a length or a weight such as 80gsm. Report an error at `location`."""
    weight, unit, _ = text.lower().partition("gsm")
    if unit and weight.strip().isdecimal():
        return float(weight) * _THICKNESS_PER_GSM
    return parse_length(text, location, "mm")


def parse_flip(text: str | None) -> str | None:
    """Return the duplex flip edge that `text` names, or None if `text` is None."""
    return None if text is None else parse_choice(text, FLIP_EDGES, "an edge to flip on")


def parse_choice(
    text: str, choices: Collection[str], description: str, location: SourceLocation = UNKNOWN_LOCATION
) -> str:
    """Return the one of `choices` that `text` names, or else report at `location` that it is not `description`."""
    name = text.strip().lower()
    if name not in choices:
        hint = format_suggestion(name, choices)
        raise create_input_error(f"“{text}” is not {description}.", location, hint, code="invalid-value")
    return name
