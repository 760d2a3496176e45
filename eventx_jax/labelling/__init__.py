"""Labels for the user's own schema, from a large language model."""
