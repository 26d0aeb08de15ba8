"""Names of output formats and files. The provider imports this module at startup, so it has no imports."""

LAYER_SUFFIXES = (".gpkg", ".shp", ".geojson", ".json", ".kml", ".gml", ".csv", ".xlsx", ".ods")

# The destination of a layer that one step of a bundled model writes for the next, and that layer's key column.
INTERMEDIATE_DESTINATION = "memory:gridrisk_passed_on"
INTERMEDIATE_KEY_FIELD = "gridrisk_passed_row"
# The OGR VRT that a step of a user's own model passes on. It shows the GeoPackage of the same stem, without its key.
INTERMEDIATE_VIEW_NAME = "gridrisk_step_view.vrt"
DOWNLOAD_RECORD_SUFFIX = ".download"  # appended to the full file name; see download_metadata.py
