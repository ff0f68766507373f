"""A network as a program or a model that computes the same, ties included."""
