"""The game-studio style: checks against an engine's reference and the game design documents (GDDs)."""
