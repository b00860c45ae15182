"""Finds the grid of cards on the pages of a PDF. Lengths are in points, on the upright page, with y upward."""
