"""The machine: files, git, settings, other programs, and the trust that running them needs."""
