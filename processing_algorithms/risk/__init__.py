"""The "Wildfire risk" group."""
