"""The authority: rules, tables, players, the store and the server."""
