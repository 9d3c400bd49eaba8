"""The rules of `adr check`. Each takes the evidence and yields findings; `rules.py` lists them."""
