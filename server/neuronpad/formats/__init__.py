"""Networks and numbers as text, in and out."""
