"""How counts vary across documents: dispersion, design effects and the permutation test."""
