"""Whether a proposal contradicts a stance, from what it declares and from its plain words."""
