"""One short file per algorithm, one folder per toolbox group."""
