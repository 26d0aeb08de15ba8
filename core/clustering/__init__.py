"""Density-based clustering in space and time."""
