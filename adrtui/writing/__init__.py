"""The only code that changes the work tree, with the journal that can take a change back."""
