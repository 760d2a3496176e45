def load_encoder(x): pass
