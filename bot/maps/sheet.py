"""What a campaign's counters are put on."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from PIL import Image

from bot.maps.moves import Routes
from bot.maps.sites import Box, Site
from bot.maps.stacks import Stack
from bot.maps.style import Colour, Palette


class Sheet(ABC):
    sites: Mapping[str, Site]
    routes: Routes
    palette: Palette
    scale: float = 1
    """Of the names and counters."""
    cartouche: tuple[int, int] | None = None
    """The bottom left of an empty corner, if it has one."""

    @abstractmethod
    def ground(self, holders: Mapping[str, Colour], stacks: Mapping[str, Stack]) -> Image.Image:
        """A new RGB picture of the areas, with the provinces in their holders' colours."""

    def taken(self, stack: Stack) -> list[Box]:
        """What arrows must keep out of."""
        return [piece.box for piece in stack.pieces]
