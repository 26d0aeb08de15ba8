"""Writers of layers, rasters and files, and the protocol that commits them together."""
