"""Jeong and Myaeng's recogniser of English noun events: a MaxEnt classifier on dependencies and WordNet classes."""
