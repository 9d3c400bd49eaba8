"""What one style alone needs, a folder for each. The rest of adr reaches it only through the style's steps."""
