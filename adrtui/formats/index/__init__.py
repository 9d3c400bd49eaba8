"""A log's index: reading it, and keeping it up to date in its own shape."""
