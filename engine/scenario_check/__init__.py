"""All that can be wrong with a scenario, and how to say it."""
