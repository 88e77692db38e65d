"""Black-box conformance suites, for servers and for clients.

They block on plain sockets and speak in plain dictionaries. So a check reads as a dialogue, and
a mistake in the project's own codec or rules cannot hide by being made at both ends.
"""
