"""Output parameters, fields and styles that several risk algorithms share."""
