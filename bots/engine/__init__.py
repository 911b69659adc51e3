"""The expert's compiled parts.

They use integers, and only those operations on floats that IEEE 754 defines to the last bit, in a
fixed order. That is why every machine plays the same card: keep `exp`, `log` and `fastmath` out.
"""
