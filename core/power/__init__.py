"""Power flow, dispatch, operational risk and shutoffs."""
