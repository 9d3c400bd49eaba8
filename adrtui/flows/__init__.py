"""One generator per job. A flow yields questions and plans, and never knows who answers."""
