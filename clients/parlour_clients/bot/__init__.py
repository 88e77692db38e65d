"""Connects an author's `decide(prompt)` to a server, and handles logins, retries and errors."""
