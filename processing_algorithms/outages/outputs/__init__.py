"""Output fields and styles of this group's algorithms."""
