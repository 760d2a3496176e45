"""The experiments of the two papers, and the other measurements in docs/results.md that are not of speed."""
