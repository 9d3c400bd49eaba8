"""One view for each kind of question that a flow can ask."""
