"""Layers, files and rasters to arrays."""
