"""A network joins a model to its targets, loss and decoding. Training and extraction know only this interface."""
