"""Slash commands, buttons and forms: read the input, call a campaign, reply."""
