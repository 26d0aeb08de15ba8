"""Active fires, watch lists, and the request geometry and response formats of the data services."""
