"""View models: the window's state, without its widgets."""
