"""The network and its arithmetic. Nothing here knows of files, HTTP or the page."""
