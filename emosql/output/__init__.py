"""Files for people and other tools: rows, snapshots, scripts, charts and the report."""
