"""A class's work on one lesson, graded alike and summed up."""
