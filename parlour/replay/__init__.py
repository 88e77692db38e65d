"""Verifying a record, and showing its game."""
