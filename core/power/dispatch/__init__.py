"""Economic dispatch and unit commitment."""
