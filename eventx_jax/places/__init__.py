"""Where an incident happened: its country, divisions and coordinates."""
