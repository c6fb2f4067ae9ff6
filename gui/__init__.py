"""The window: views and small view models."""
