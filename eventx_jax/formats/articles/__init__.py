"""Formats that hold articles for people to read. Each gives plain text, and none touches the network."""
