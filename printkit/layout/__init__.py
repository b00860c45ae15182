"""Lays out element trees as pages of display items."""
