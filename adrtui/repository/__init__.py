"""Reading a repository: where its logs are, what is in them, and how its records are written. Nothing here writes."""
