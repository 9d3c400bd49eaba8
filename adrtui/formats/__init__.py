"""Each kind of file: text to model, and an edit to splices."""
