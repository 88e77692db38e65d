"""What crosses the wire, with no I/O.

Messages are frozen attrs classes. Those that are made for every move have `slots=False`, since a
frozen class with slots takes twice as long to make.
"""
