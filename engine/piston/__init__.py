"""The Piston campaign: two armies on a track of six squares."""
