"""Robert Runnels' Near Eastern campaign, a file for each part of the rules."""
