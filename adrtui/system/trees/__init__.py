"""The places that files are read from: the work tree, a plan laid over it, the git index, and a revision."""
