"""Text to arrays, and positions in arrays back to offsets."""
