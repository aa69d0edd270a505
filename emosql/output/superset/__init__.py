"""A dashboard for Superset: `datasets` is its part of a snapshot, `bundle` the zip to import."""
