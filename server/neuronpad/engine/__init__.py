"""The network and its arithmetic. Nothing here knows of files, HTTP or the page.

Read `forward.py` and `backward.py` first: they are the textbook's two algorithms. `sequence.py`
repeats the first for each tick of a recurrent network.
"""
