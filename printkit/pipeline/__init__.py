"""Runs the stages for one document: parsed options in, a BuildResult out."""
