"""The ties between decisions and code, from what the records, the files and git already say."""
