"""Geometry on the ellipsoid: distances, sample points, kernel density, Voronoi cells and zonal statistics."""
