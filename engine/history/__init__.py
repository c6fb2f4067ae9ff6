"""What learners have done, kept on this computer."""
