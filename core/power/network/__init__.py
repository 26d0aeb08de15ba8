"""The network model, its tables and its topology."""
