"""Where fires start."""
