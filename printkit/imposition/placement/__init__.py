"""Reads source PDFs, and copies their pages onto the planned sheets."""
