"""The models that Wang and Ren compare theirs with: HNN, DMCNN and JRNN."""
