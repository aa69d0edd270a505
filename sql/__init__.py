"""The SQL files, installed as emosql.sql."""
