"""Linen modules and pure functions on arrays, and the encoders.

Shapes: B rows, T tokens, D width, K tags, S spans. A row holds several windows, told apart by `segments` [B, T], which
numbers them from 1 and is 0 on padding. Nothing passes from one window to another.
"""
