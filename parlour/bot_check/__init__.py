"""The test behind `parlour check bot`: it tries a bot on positions that bots often get wrong."""
