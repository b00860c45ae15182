"""The display list: the only contract between layout and rendering."""
