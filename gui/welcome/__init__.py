"""Who is practising, and a new learner's first minute."""
