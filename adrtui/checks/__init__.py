"""Each judgement of a repository, composed once for every face: check, review, confirm, and what blocks an accept."""
