"""What the kinds that train by gradient steps have in common."""
