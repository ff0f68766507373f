"""Tables: reading them, what their columns hold, and the sets that come with Neuronpad."""
