"""The lists about one record that open in place of the log."""
