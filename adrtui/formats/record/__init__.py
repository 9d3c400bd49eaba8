"""Reading and editing one decision record, in whatever dialect it is written."""
