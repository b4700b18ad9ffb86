"""Events and positions, put into words."""
