"""`parlour mcp`: `tools` are what an assistant calls, `link` is its connection to the server, and
`table` is what it has still to be told. Only `tools` needs the `mcp` extra.
"""
