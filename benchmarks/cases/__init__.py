"""Inputs for the sweep. Each of a group's ``CASES`` takes a directory and a size fraction, and yields cases."""
