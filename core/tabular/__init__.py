"""Parsing and validation of the columns of a table."""
