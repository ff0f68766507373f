"""Fitting a network's weights to samples, and measuring how well they fit."""
