"""Optimal power shutoff."""
