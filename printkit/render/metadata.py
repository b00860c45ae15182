"""Document metadata, and the declarations of PDF/UA and PDF/X."""

import zlib

from printkit import __version__
from printkit.display.items import DisplayDocument
from printkit.pdf.document_canvas import DocumentCanvas
from printkit.pdf.syntax import format_array, format_dictionary, format_string
from printkit.pdf.xmp import format_xmp
from printkit.render.options import RenderOptions
lazy from printkit.formats.icc import OutputProfile, load_bundled_profile

_DEFAULT_TITLE = "Untitled"  # both standards require a title


def write_metadata(canvas: DocumentCanvas, document: DisplayDocument, options: RenderOptions) -> None:
    """Set the title, author and viewer preferences of `document` on `canvas`, and the standard that `options` meet."""
    title = document.title or (_DEFAULT_TITLE if options.tagged or options.is_pdf_x else "")
    canvas.setTitle(title)
    canvas.setAuthor(document.author)
    canvas.setCreator(f"printkit {__version__}")
    if title:
        canvas.setViewerPreference("DisplayDocTitle", "true")
    if document.is_right_to_left:
        canvas.setViewerPreference("Direction", "R2L")
    if document.facing:
        canvas.set_catalog_entries({"PageLayout": "/TwoColumnRight" if options.is_pdf_x else "/TwoPageRight"})
    if options.is_pdf_x:
        canvas.set_pdf_x_version("PDF/X-1a:2003")
        intent = _add_output_intent(canvas, options.profile or load_bundled_profile())
        canvas.set_catalog_entries({"OutputIntents": format_array([intent])})
    else:
        canvas.setViewerPreference("PrintScaling", "None")  # like TwoPageRight, it is newer than PDF 1.4
    if options.tagged:
        xmp = canvas.add_stream(format_xmp(title, document.author), "/Type/Metadata/Subtype/XML", filter_name="")
        canvas.set_catalog_entries({"Metadata": xmp})


def _add_output_intent(canvas: DocumentCanvas, profile: OutputProfile) -> str:
    """A registered printing condition is only named. Any other needs its profile embedded."""
    entries = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": format_string(profile.registered_name or "Custom"),
        "OutputCondition": format_string(profile.description),
        "Info": format_string(profile.description),
    }
    if profile.registered_name:
        entries["RegistryName"] = format_string("http://www.color.org")
    else:
        entries["DestOutputProfile"] = canvas.add_stream(zlib.compress(profile.content), "/N 4")
    return canvas.add_object(format_dictionary(entries))
