"""Wang and Ren's model."""
