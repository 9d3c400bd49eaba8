"""The subsystem style: records that name their subsystems, and are registered in an architecture index."""
