"""The annual rate at which a location is inside a fire perimeter."""
