"""The reader of PSS/E RAW files, versions 33 to 35."""
