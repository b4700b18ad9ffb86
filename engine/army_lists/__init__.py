"""Armies and losses, read as players write them."""

from engine.army_lists.armies import Reading, read_army
from engine.army_lists.picks import read_elements

__all__ = ["Reading", "read_army", "read_elements"]
