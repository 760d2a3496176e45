"""Check and time the device that JAX finds, with no network or corpus."""
