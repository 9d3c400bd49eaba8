"""Pure judgements over the data they are handed."""
