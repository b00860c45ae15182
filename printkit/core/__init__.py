"""Diagnostics, units, geometry, located values, the content tree and limits. No I/O."""
