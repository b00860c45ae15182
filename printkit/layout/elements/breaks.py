"""The `break` element, which block flow turns into a page or column break."""

from printkit.layout.element_type import ElementType
from printkit.templates.options import declare_choice

BREAK_TO = declare_choice("to", ("page", "column"), default="page")

BREAK = ElementType("break", BREAK_TO, (BREAK_TO,))
