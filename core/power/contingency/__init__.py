"""DC contingency analysis: branch outages, islanding, shared corridors and N-1 limits."""
