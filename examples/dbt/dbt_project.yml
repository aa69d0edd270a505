# Scores a warehouse's headlines with an emosql snapshot. docs/bi.md says how to run it.
name: newsroom
profile: newsroom

flags:
  send_anonymous_usage_stats: false
