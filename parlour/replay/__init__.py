"""Records in files: parsing one, reading its decisions, and printing its game."""
