"""The pages other than the table: home, new table, tables, statistics and settings."""
