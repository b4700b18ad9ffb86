"""Seats, referees, deadlines, filed orders and rewinds, alike for every rule set."""
