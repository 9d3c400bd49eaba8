"""What each command does. `cli/table.py` lists them, and imports each only when it runs."""
