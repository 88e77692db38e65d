"""One module for each command of `parlour`."""
