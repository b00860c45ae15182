"""Expands layout files with data into a content tree."""
