"""Sections to pages: sides, folios, running elements and reference resolution."""
