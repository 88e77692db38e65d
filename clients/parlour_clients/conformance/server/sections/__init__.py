"""The checks of a server, with one module for each section of the report.

A check's name is its title in the report, and its docstring is quoted there as the sentence of the
docs that it tests. So both are output, and the docstring must match the docs word for word.
"""
