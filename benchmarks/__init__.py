"""EventX beside its PyTorch peers. See docs/results.md."""
