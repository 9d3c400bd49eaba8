"""The immutable values that the other layers pass around."""
