"""A small synthetic study area. Nothing in it is real."""
