"""Black-box conformance suites: `server` tests a server, and `client` tests a client.

They use blocking sockets and plain dictionaries, so that a check reads as a dialogue. The server
suite uses neither Parlour's codec nor its rules. If it did, a mistake in them would be made at both
ends of the connection, and would go unnoticed.
"""
