"""One recording: the follower, then the grader."""
