"""Everything that changes a database."""
