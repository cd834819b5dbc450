"""Trains the model that ranks a page for a question or a link."""
