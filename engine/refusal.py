"""The one way of saying no."""


class Refusal(Exception):
    """Something cannot be done. The reason is plain text for the player, and says what would work."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(f"{reason} ({rule})" if rule else reason)
        self.reason = reason
        self.rule = rule
