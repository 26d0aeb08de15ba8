"""Clients of the public data services."""
