"""Each kind of model has a folder here, and is named in `kinds.py`."""
