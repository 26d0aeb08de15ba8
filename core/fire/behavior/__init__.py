"""Fire behavior at a point."""
