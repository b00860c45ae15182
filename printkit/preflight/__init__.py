"""Print checks on any PDF."""
