"""`forward` and `backward` again, for prediction and training: tests hold them to the same results.

They are several times faster because they keep no trace, apply no tie rule, and write into arrays
that last from batch to batch.
"""
