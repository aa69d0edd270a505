"""Renders the files in sql/, and runs them."""
