"""Setting up a DBMM battle, and keeping its clock and weather."""
