"""Derive lexsig/numerics/series_terms.py in rational arithmetic.

Measure the count from the cut in standard deviations, t. By Stirling's series its weight is
exp(μt - t²/2 + perturbation), where μ is the log odds ratio in the same units. The share of the weight
above the cut is a Gaussian integral plus Euler-Maclaurin terms, Φ(μ) + φ(μ)·R(μ). Lagrange inversion of
Φ(μ) + φ(μ)·R(μ) = Φ(z) then gives μ as a series in 1/σ.

Run: python tools/derive_series.py
"""

from pathlib import Path

from sympy import QQ, Rational, bernoulli, binomial, factorial, ring
from sympy.polys.ring_series import rs_exp, rs_mul, rs_series_inversion

TEMPLATE = '''"""The terms of the series in series.py. Written by tools/derive_series.py; do not edit."""

# ruff: noqa: E501
# fmt: off
from typing import Any

from lexsig.numerics.jit import fma, inline

POLYNOMIALS = [
{rows}]


@inline
def sum_of_terms(c: Any, {variables}) -> float:
    """`c` holds the values of the polynomials."""
    return {expression}
'''
ORDER = 8
# `e` counts powers of 1/σ. `step` is 1/σ², and `shape[r]` is σ^r · Σ sign^r / cell^(r-1).
RING, e, t, mu, step, *shapes = ring(["e", "t", "mu", "step", *(f"s{r}" for r in range(3, ORDER + 3))], QQ)
shape = dict(enumerate(shapes, start=3))


def times(x, y):
    return rs_mul(x, y, e, ORDER + 1)


def midpoint_bernoulli(k):
    return bernoulli(2 * k, Rational(1, 2))


def perturbation():
    total = RING(0)
    for r in shape:
        total -= QQ((-1) ** r, r * (r - 1)) * shape[r] * t**r * e ** (r - 2)
    for k in range(1, ORDER // 4 + 2):
        for r in range(1, ORDER + 3 - 4 * k):
            factor = midpoint_bernoulli(k) / (2 * k * (2 * k - 1)) * binomial(1 - 2 * k, r)
            total -= QQ.convert(factor) * shape[r + 2 * k] * step**k * t**r * e ** (r + 4 * k - 2)
    return total


def gaussian_integral(polynomial, zeroth, first):
    """Replace each power of t by a moment, from the recurrence that whole and half-line moments share."""
    moments = [RING(zeroth), RING(first)]
    for n in range(1, polynomial.degree(t)):
        moments.append(mu * moments[n] + n * moments[n - 1])
    return sum(polynomial.coeff_wrt(t, n) * moment for n, moment in enumerate(moments))


def tail_correction():
    weight = rs_exp(perturbation(), e, ORDER + 1)
    correction = gaussian_integral(weight, 0, 1)
    near_cut = rs_mul(weight, rs_exp(mu * t - t**2 / 2, t, ORDER), t, ORDER)
    for k in range(1, ORDER // 2 + 1):
        factor = QQ.convert(midpoint_bernoulli(k) / (2 * k))
        correction -= times(factor * (step * e**2) ** k, near_cut.coeff_wrt(t, 2 * k - 1))
    return times(correction, rs_series_inversion(gaussian_integral(weight, 1, mu), e, ORDER + 1))


def inverted(correction):
    total, power = mu, RING(1)
    for n in range(1, ORDER + 1):
        term = power = times(power, correction)
        for density_power in range(n - 1, 0, -1):
            term = term.diff(mu) - density_power * mu * term
        total += QQ((-1) ** n, int(factorial(n))) * term
    return total


def polynomials_by_product(series):
    """Each product of variables, as a tuple of their names, with its polynomial in z from the highest power down."""
    polynomials = {}
    for (_, _, power, *exponents), coefficient in series.terms():
        product = tuple(str(name) for name, count in zip([step, *shapes], exponents, strict=True) for _ in range(count))
        polynomials.setdefault(product, [0.0] * (ORDER + 2))[-1 - power] = float(coefficient)
    return dict(sorted(polynomials.items()))


def horner(products, stem=()):
    """The sum over the products that begin with `stem`, which is factored out, as a Python expression."""
    expression = f"c[{products.index(stem)}]"
    for product in reversed(products):
        if product and product[:-1] == stem:
            expression = f"fma({product[-1]}, {horner(products, product)}, {expression})"
    return expression


if __name__ == "__main__":
    polynomials = polynomials_by_product(inverted(tail_correction()))
    rows = "".join(f"    {row},\n" for row in polynomials.values())
    variables = ", ".join(f"{name}: float" for name in [step, *shapes])
    (Path(__file__).parents[1] / "lexsig/numerics/series_terms.py").write_text(
        TEMPLATE.format(rows=rows, variables=variables, expression=horner(list(polynomials)))
    )
