"""load and predict on Spark: the same files in sql/, translated."""
