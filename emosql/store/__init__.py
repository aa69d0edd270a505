"""The database file, and what it remembers."""
