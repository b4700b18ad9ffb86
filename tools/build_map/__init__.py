"""Makes assets/maps and assets/fonts from public data. docs/map.md says how to run it."""
