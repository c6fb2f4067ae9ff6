"""From written text to the words and phones that a reader should say."""
