"""Rebuilds the bundled lexicon: make lexicon."""
