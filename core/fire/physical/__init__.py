"""The one-dimensional physical model and its surrogate."""
