"""The XMP metadata that identifies a PDF/UA-1 file."""

from html import escape

_XMP_TEMPLATE = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
{creator}<pdfuaid:part>1</pdfuaid:part>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="r"?>"""


def format_xmp(title: str, author: str = "") -> bytes:
    """Return the XMP packet of a tagged document with `title` and `author`."""
    creator = f"<dc:creator><rdf:Seq><rdf:li>{_escape_xml(author)}</rdf:li></rdf:Seq></dc:creator>\n" if author else ""
    return _XMP_TEMPLATE.format(title=_escape_xml(title), creator=creator).encode(errors="replace")


def _escape_xml(text: str) -> str:
    return escape("".join(max(character, " ") for character in text))  # XML has no control characters
