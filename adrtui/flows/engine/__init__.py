"""What runs a flow: the session that answers its questions, and the planner that builds and proves its plans."""
