"""The element types."""
