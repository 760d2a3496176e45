"""Learning a user's own schema, measured on FewFC."""
