"""Black-box conformance suites, for servers and for clients.

They block on plain sockets and speak in plain dictionaries, so a check reads as a dialogue. The
server's suite uses neither the codec nor the rules, so no mistake can hide at both ends.
"""
