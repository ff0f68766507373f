"""Gradients, and what is done with them; and marking exercises."""
