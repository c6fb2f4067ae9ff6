"""The page that shows how a learner is doing."""
