"""Fire behavior, spread and exposure."""
