"""Trains the main-content model. `python -m corpus.train --help` says how."""
