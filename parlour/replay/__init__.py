"""The parts of `parlour replay`: parsing a record, verifying it, and printing its game."""
