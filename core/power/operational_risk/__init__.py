"""Monte Carlo operational risk and its surrogates."""
