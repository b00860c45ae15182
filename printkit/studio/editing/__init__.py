"""Edits text files without losing work: three-way merge, version history, and form and grid codecs."""
