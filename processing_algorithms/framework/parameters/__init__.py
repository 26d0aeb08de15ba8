"""Parameter and output declarations."""
