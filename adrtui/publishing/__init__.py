"""What is shown of records, in forms that belong to no one face."""
