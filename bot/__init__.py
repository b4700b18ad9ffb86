"""The umpire: Discord, the books and the pictures."""
