"""The sweep's random inputs, and its measure of a bound's error."""

import math

from mpmath import mpf

TOLERANCE = 1e-10
LIMIT = 2**53
WEAKEST, STRONGEST = 1e-6, 1e15
SWITCHES = (1, 2, 8, 16, 32, 48, 256, 300)  # cell sizes at which a kernel changes its method


def log_uniform(rng, low, high):
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def draw_level(rng):
    alpha = rng.choice([0.5, 0.05, 0.05, 1e-4, 1e-300, *(log_uniform(rng, low, 0.5) for low in (1e-3, 1e-15, 1e-300))])
    return {"alpha": alpha, "family": rng.choice([1, 1, 1, int(log_uniform(rng, 1, 1e14))])}


def draw_cell(rng, largest):
    near_switch = max(rng.choice(SWITCHES) + rng.randint(-2, 2), 0)
    return rng.choice([near_switch, int(log_uniform(rng, 1, 1000)), int(log_uniform(rng, 1, largest))])


def draw_table(rng, alpha=0.05):
    """Its margins are not empty."""
    largest = rng.choice([1e3, 1e6, 1e6, 1e9, 2e15])
    a, b, c, d = (draw_cell(rng, largest) for _ in range(4))
    big = int(log_uniform(rng, 10, largest))
    match rng.randrange(9):
        case 0:  # a word pair
            d = int(log_uniform(rng, 1e4, 2e15))
        case 1:  # near independence
            b, c, d = (int(log_uniform(rng, big / 1000 + 1, big)) for _ in range(3))
            mean = min(b * c / d, 2e15)
            a = max(int(mean + rng.gauss(0, rng.choice([0, 1, 4, 40])) * math.sqrt(min(mean, b, c, d))), 0)
        case 2:  # samples of nearly equal size, whose mirror tables nearly tie
            b, d = big + c, big + a + rng.randint(-1, 1)
        case 3:  # where the series takes over, or starts to supply the first guess
            a = int((3 - math.log(alpha)) / rng.choice([0.024, 1.5]) * rng.uniform(0.95, 2.5))
            b, c, d = (int(a * log_uniform(rng, 1, 1000)) for _ in range(3))
        case 4:  # where a sum becomes an integral
            a, b, d = rng.randint(290, 330), *(int(log_uniform(rng, 300, 1e6)) for _ in range(2))
            c = int(a * d / b * rng.uniform(0.7, 1.05))
        case 5:  # all but equal cells
            a, b, c, d = (big + rng.randint(-3, 3) for _ in range(4))
        case 6:
            d = LIMIT - a - b - c
    table = rng.choice([(a, b, c, d), (a, b, c, d), (b, a, d, c), (a, c, b, d), (d, c, b, a)])
    a, b, c, d = table
    return table if min(a + b, c + d, a + c, b + d) > 0 and sum(table) <= LIMIT else draw_table(rng, alpha)


def enclosure(value, is_past):
    """The least of a few relative distances within which a monotone condition turns true."""
    if not 1e-305 < abs(value) < 1e305:  # too small or large for a float
        return 0.0 if value == value and is_past(mpf(1e305 if value > 1 else 1e-305)) != (value > 1) else math.inf
    for distance in (1e-13, 1e-12, 1e-11, TOLERANCE):
        if is_past(mpf(value) + abs(value) * mpf(distance)) and not is_past(mpf(value) - abs(value) * mpf(distance)):
            return distance
    return math.inf
