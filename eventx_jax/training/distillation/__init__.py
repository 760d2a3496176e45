"""Teach the compact encoder from a larger model and unlabelled text."""
