"""Figures, tables and text, as plain data for the browser."""
