"""Questions to a database: evaluation, trends and word lists."""
