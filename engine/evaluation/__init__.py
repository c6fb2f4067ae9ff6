"""Measurements on the corpora's `eval` manifests. Needs the `train` extra."""
