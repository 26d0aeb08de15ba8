"""Distribution feeders: the trace from geometry, shutoff plans and the siting of devices."""
