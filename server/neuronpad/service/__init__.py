"""Every operation as a function from a request to a reply, whichever host calls it."""
