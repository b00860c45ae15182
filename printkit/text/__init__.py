"""Font selection, shaping, hyphenation and line breaking."""
