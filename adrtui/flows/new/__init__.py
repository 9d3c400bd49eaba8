"""Authoring a record. `flow.py` is the order of the steps; each other module is one of them."""
