"""Analysing text, finding heads, and mining raw text."""
