"""Imposition of any PDF onto sheets for folding, cutting or tiling."""
