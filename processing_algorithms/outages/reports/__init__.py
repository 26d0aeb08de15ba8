"""Reports of this group's algorithms."""
