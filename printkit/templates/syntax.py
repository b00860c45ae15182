"""The syntax of layout files, derived from the element types' declarations."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from printkit.core.converters import convert_text
from printkit.templates.common_options import COMMON_OPTIONS, ConverterTable
from printkit.templates.options import ElementOption, accept_elements

# A macro expands to other elements. The values are its own keys.
MACROS = frozendict(group=(), part=("with", "content"), slot=(), prose=("drop",))
CONTROL_KEYS = ("repeat", "as", "let", "if")
COST_KEY = "cost"  # the internal option that holds the measured cost of an element whose type has a limit
HEIGHT_LOCATION_KEY = "height-location"  # the internal option that holds where `height` was written
OPENER_KEY = "in-opener"  # the internal option that marks the elements of a chapter's opener part
_UNSTYLABLE_KEYS = ("style", "from")


class CostLimit(NamedTuple):
    """A bound on the total work that one document's elements of a type may cause."""

    unit: str  # plural, for messages: "map cells"
    maximum: int
    measure: Callable[[Mapping[str, Any]], int]  # the cost of one element, from its options


@dataclass(frozen=True, eq=False)
class ElementSyntax:
    """How an element type is written in a layout file."""

    name: str
    # What follows the element's key. An option there takes the value.
    content: Literal["words", "elements", "file", "nothing"] | ElementOption[Any]
    options: tuple[ElementOption[Any], ...] = ()
    limit: CostLimit | None = None
    form_value: str = ""  # if it can be a form field, where its value is: "words", or an option


class LayoutSyntax:
    """The keys that a layout file may use with `element_types`, and their converters."""

    def __init__(self, element_types: Mapping[str, ElementSyntax]) -> None:
        self.element_types = element_types
        self.converters_by_kind: dict[str, ConverterTable] = {
            name: {str(option): option.converter for option in element_type.options} | COMMON_OPTIONS
            for name, element_type in element_types.items()
        }
        declarations: dict[str, ElementOption[Any]] = {}
        self.ambiguous_keys: set[str] = set()  # element types read these differently
        for option in (option for element_type in element_types.values() for option in element_type.options):
            if declarations.setdefault(str(option), option).converter is not option.converter:
                self.ambiguous_keys.add(str(option))
        converters = {key: option.converter for key, option in declarations.items()} | COMMON_OPTIONS
        self.style_converters = {
            key: converter
            for key, converter in converters.items()
            if converter is not accept_elements and key not in self.ambiguous_keys and key not in _UNSTYLABLE_KEYS
        }
        # A macro passes its options to the elements that it expands to, and they convert the ambiguous ones.
        self.converters_by_kind |= dict.fromkeys(MACROS, converters | dict.fromkeys(self.ambiguous_keys, convert_text))
