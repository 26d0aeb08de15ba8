"""The wildfire risk method: four factors, their weights and the score."""
