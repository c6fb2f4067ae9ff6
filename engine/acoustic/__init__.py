"""From audio to phone posteriors."""
