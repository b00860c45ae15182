"""Renders the display list to PDF."""
