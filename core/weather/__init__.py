"""Weather conditions and fuel moisture."""
