"""Segments, circuit totals, back-tests, fitted weights and hardening plans."""
