"""Input parameters, and the functions that read them into plain data."""
