"""Every operation as a function from a request to a reply, whichever host calls it.

`operations.py` lists them by name. Each takes a `Context`, which is all that it knows of its host.
"""
