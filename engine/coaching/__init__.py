"""From a result to what the learner should do next."""
