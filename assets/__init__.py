"""Scenarios, tables, map layers and fonts, read with importlib.resources."""
