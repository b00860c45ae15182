"""A ReportLab canvas that records a content stream apart from any document, so that it can be cached and shared."""

import zlib
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from reportlab.pdfbase.pdfdoc import xObjectName
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from printkit.pdf.syntax import append_content, compress_content, format_numbers

_MAX_CACHED_DRAWINGS = 2048
_NONZERO_FILL_MODE = 1
_OVERLAY_NAME = "Overlay"
_UNBOUNDED_BOX = (-32000, -32000, 32000, 32000)


class SoftMask(NamedTuple):
    """A soft mask: the alpha or luminosity of the form called `form_name`."""

    subtype: Literal["Alpha", "Luminosity"]
    form_name: str


@dataclass(eq=False)
class RecordedStream:
    """A compressed content stream and the resources that it names, apart from fonts and images."""

    data: bytes = b""
    form_entries: str = ""  # of the stream's dictionary, if it is a form XObject
    resources: dict[str, dict[str, str]] = field(default_factory=dict)  # by category, then by name
    xobject_names: list[str] = field(default_factory=list)
    forms: dict[str, RecordedStream] = field(default_factory=dict)
    soft_masks: dict[str, SoftMask] = field(default_factory=dict)

    def add_overlay(self, overlay: RecordedStream) -> RecordedStream:
        """Return this stream followed by `overlay`. They must not give one name to different fonts or images."""
        code, forms, names = zlib.decompress(overlay.data).decode("latin-1"), self.forms, overlay.xobject_names
        if overlay.resources or overlay.forms:  # their names may be in use, so they get their own dictionary
            form = replace(overlay, form_entries=f"/BBox[{format_numbers(_UNBOUNDED_BOX)}]")
            code, forms, names = f"/{xObjectName(_OVERLAY_NAME)} Do", forms | {_OVERLAY_NAME: form}, [_OVERLAY_NAME]
        data = append_content(self.data, f"\n{code}")
        return replace(self, data=data, forms=forms, xobject_names=[*self.xobject_names, *names])


class _InlineDocument:
    """Makes ReportLab format a dictionary's children inline instead of as numbered objects."""

    def Reference(self, value: object) -> object:
        """Return `value` in place of a reference to it."""
        return value


class FontlessCanvas(Canvas):
    """A canvas whose streams do not start by selecting Helvetica, which would be an unembedded font."""

    def _make_preamble(self) -> None:
        self._preamble = ""


class ContentCanvas(FontlessCanvas):
    """Records pages or forms, one after another. Draw each with Canvas's methods, and then call `finish_stream`."""

    STATE_ATTRIBUTES = ("_currentMatrix", "_extgstate", "_fillMode")  # type: ignore[assignment]  # all that is read
    _code: list[str]
    _formsinuse: list[str]
    _extgstate: Any

    def __init__(self) -> None:
        super().__init__("", invariant=True)
        self._operator_cache: dict[Hashable, str] = {}
        self._streams = [RecordedStream()]
        self._form_count = 0

    def add_operators(self, code: str) -> None:
        """Append `code`, as `addLiteral` does."""
        self._code.append(code)

    def create_path(self) -> Any:
        """Return an empty path that is filled by the nonzero winding rule."""
        path: Any = PDFPathObject()
        path._fillMode = _NONZERO_FILL_MODE
        return path

    def draw_cached(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Call `draw`, or repeat the operators that it produced for an equal `key`. It must name no resources."""
        if (operators := self._operator_cache.get(key)) is None:
            start = len(self._code)
            draw()
            operators = " ".join(self._code[start:])
            del self._code[start:]
            if len(self._operator_cache) >= _MAX_CACHED_DRAWINGS:
                self._operator_cache.clear()
            self._operator_cache[key] = operators
        self._code.append(operators)

    @contextmanager
    def record_group(self, color_space: str = "") -> Iterator[str]:
        """Record the block as a transparency group in `color_space`, and yield its name for `doForm` or a mask."""
        self._form_count += 1
        name = f"G{self._form_count}"
        self.beginForm(name)
        self._streams.append(RecordedStream())
        yield name
        group_entries = f"/Group<</S/Transparency{f'/CS/{color_space}' if color_space else ''}>>"
        form = self._pop_stream(f"/BBox[{format_numbers(_UNBOUNDED_BOX)}]{group_entries}")
        self._streams[-1].forms[name] = form
        self._restartAccumulators()  # type: ignore[attr-defined]
        self.pop_state_stack()

    @contextmanager
    def draw_group(self, opacity: float) -> Iterator[None]:
        """Draw the block at `opacity` as a whole, so that its parts do not show through each other."""
        with self.record_group() as name:
            yield
        self.saveState()
        self.setFillAlpha(opacity)
        self.setStrokeAlpha(opacity)
        self.doForm(name)
        self.restoreState()

    def set_soft_mask(self, mask: SoftMask) -> None:
        """Apply `mask` to what is drawn until the graphics state is restored."""
        name = f"Mask{mask.form_name}"
        self._streams[-1].soft_masks[name] = mask
        self._code.append(f"/{name} gs")

    def add_resource(self, category: str, code: str) -> str:
        """Add the object `code` to the stream's resources of `category`, and return its name."""
        resources = self._streams[-1].resources.setdefault(category, {})
        name = f"{category}{len(resources)}"
        resources[name] = code
        return name

    def _addShading(self, shading: Any) -> str:
        return self.add_resource("Shading", _format_inline(shading))

    def finish_stream(self, form_entries: str = "") -> RecordedStream:
        """Return what was drawn. `form_entries` are the dictionary entries that it has as a form XObject."""
        stream = self._pop_stream(form_entries)
        self._streams, self._form_count = [RecordedStream()], 0
        self._restartAccumulators()  # type: ignore[attr-defined]
        self.init_graphics_state()
        return stream

    def _pop_stream(self, form_entries: str) -> RecordedStream:
        stream = self._streams.pop()
        stream.data = compress_content(self.getCurrentPageContent())
        stream.form_entries = form_entries
        stream.xobject_names = list(dict.fromkeys(self._formsinuse))
        if states := self._extgstate.getState():
            stream.resources["ExtGState"] = {name: _format_inline(state) for name, state in states.dict.items()}
        return stream


def _format_inline(value: Any) -> str:
    return str(value.format(_InlineDocument()).decode("latin-1"))
