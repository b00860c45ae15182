"""The options of the `map` element."""

from printkit.layout.elements.maps.lattice import LATTICES
from printkit.templates.options import declare_boolean, declare_choice, declare_choices, declare_data, declare_length

_PARTS = ("map", "key", "places")

GROUND = declare_data("ground")
LEGEND = declare_data("legend")
FEATURES = declare_data("features")
WALLS = declare_data("walls")
DOORS = declare_data("doors")
ROUTES = declare_data("routes")
PLACES = declare_data("places")
CELL_SHAPE = declare_choice("cells", tuple(LATTICES), default="square")
CELL_SIZE = declare_length("cell")
COORDINATES = declare_choice("coordinates", ("none", "edges", "cells"), default="none")
NUMBERING = declare_choice("numbering", ("letters", "digits"), default="letters")
SHOW_NAMES = declare_boolean("names")
SHOW = declare_choices("show", _PARTS, default=_PARTS)

DATA_OPTIONS = (GROUND, LEGEND, FEATURES, WALLS, DOORS, ROUTES, PLACES)
DISPLAY_OPTIONS = (CELL_SHAPE, CELL_SIZE, COORDINATES, NUMBERING, SHOW_NAMES, SHOW)
