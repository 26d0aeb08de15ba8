"""AC power flow."""
