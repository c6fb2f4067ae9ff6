"""Writing, checking and sharing lessons."""
