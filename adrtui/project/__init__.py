"""The outside world: files, config, git, trusted commands, and the one writer."""
