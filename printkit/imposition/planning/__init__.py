"""Computes where each page goes on each sheet. Pure geometry: nothing here reads or writes a PDF."""
