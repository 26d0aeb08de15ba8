"""Executors for array work and long simulations."""
