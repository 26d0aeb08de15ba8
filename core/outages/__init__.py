"""Outage detection from sensor reports, and reliability indices. Times are POSIX seconds (UTC)."""
