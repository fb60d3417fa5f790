"""Exact inference on one odds ratio that several 2 x 2 tables share (Birch 1964; Gart 1970).

Given every stratum's margins, the sum of their n11 has a law that depends on the common odds ratio alone. It is
the law of a sum of independent Bernoulli variables, so it is log-concave, and its mode is within 1 of its mean.
"""
