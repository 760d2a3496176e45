"""Extraction from many files: on one machine, so that it can be resumed, or on a Ray cluster."""
