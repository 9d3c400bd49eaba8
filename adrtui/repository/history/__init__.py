"""A log through time, by git."""
