"""The recipe that makes the models. Needs the `train` extra."""
