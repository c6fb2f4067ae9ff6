"""Audio from files and microphones, and its features."""
