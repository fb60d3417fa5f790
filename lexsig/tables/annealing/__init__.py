"""The far tail of any table, by annealed importance sampling (Neal 2001).

A chain starts from a random table with the observed margins, and is pulled towards the observed statistic t by
weighting each table with min(T/t, 1)^pull, as the pull rises from 0. The work done on the way estimates p.

A power of T is used, and not the usual exp(θ·T), because the tail of X² and of steeper statistics is heavier than
exponential: exp(θ·T) would hold a chain at small T and then throw it past t. A power leads it through every level.
"""
