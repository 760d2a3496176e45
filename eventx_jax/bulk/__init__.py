"""Extraction from many reports: in one call, as a job that can be resumed, or on a Ray cluster."""
