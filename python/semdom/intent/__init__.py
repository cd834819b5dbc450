"""Turns what a user wants, in their own words, into a policy that the core can apply."""
