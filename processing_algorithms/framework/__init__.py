"""What every algorithm stands on: the base class, the reader and the writer."""
