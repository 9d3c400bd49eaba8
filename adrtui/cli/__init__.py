"""Arguments, printing, and the flag and prompt faces of the flows."""
