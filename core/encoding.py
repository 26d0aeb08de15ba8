"""Character decoding for every text file that a user supplies."""


def decode_text(data: bytes) -> str | None:
    """Return ``data`` decoded as UTF-16 if it has that byte-order mark, else as UTF-8 if valid, else as Windows-1252.

    Return None if none of these encodings applies.
    """
    from charset_normalizer import from_bytes

    # chunk_size=0 disables the statistical scoring, which prefers Windows-1252 for some valid UTF-8.
    encodings = ["utf_8", "utf_16", "cp1252"]
    match = from_bytes(data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False).best()
    return None if match is None else str(match)
