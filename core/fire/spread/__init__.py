"""Fire spread across a landscape."""
