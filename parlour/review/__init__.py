"""The parts of `parlour review`: reviewing records on every core, and reporting on each player."""
