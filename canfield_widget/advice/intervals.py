"""95% confidence intervals."""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """Wilson's score interval, which stays sound near 0 and 1."""
    centre = successes + _Z**2 / 2
    spread = _Z * sqrt(successes * (trials - successes) / max(trials, 1) + _Z**2 / 4)
    low, high = ((centre + side * spread) / (trials + _Z**2) for side in (-1, 1))
    return 0.0 if successes == 0 else low, 1.0 if successes == trials else high


def paired_difference(only_first: int, only_second: int, trials: int) -> tuple[float, float]:
    """The interval of Bonett and Price for the difference of two rates on the same trials."""
    first, second = ((count + 1) / (trials + 2) for count in (only_first, only_second))
    spread = _Z * sqrt((first + second - (first - second) ** 2) / (trials + 2))
    return max(-1.0, first - second - spread), min(1.0, first - second + spread)
