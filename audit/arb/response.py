"""F and its slope."""

from exact import ONE, ZERO, Exact, Outcome, Value, ends, enclosed, exact, holds, read_interval, refine, require, sign_of
from flint import arb
from regularizers import Regularizer, regularizer


def probability(r: Regularizer, u: Exact, first: bool) -> Value:
    """F(u) or 1 − F(u), known by the sign of u + g at the bound, since g increases. No root is computed."""

    def order(b: Exact) -> int:
        rest = ONE - b
        low, high = b.sign(), rest.sign()
        if low < 0 or (low == 0 and not r.clips):
            return 1
        if high < 0 or (high == 0 and not r.clips):
            return -1
        x, z = (b, rest) if first else (rest, b)
        if r.excess:
            excess = r.excess(u, x, z).sign()
        elif r.symmetric and (x - z).sign() == 0:
            excess = u.sign()
        else:
            excess = sign_of(lambda: u.ball() + r.g(x.ball(), z.ball()))
        side = -excess if first else excess
        return max(side, 0) if low == 0 else min(side, 0) if high == 0 else side

    return order


def response(name: str, argument: str, *strategy: str) -> Outcome:
    r, u = regularizer(name), read_interval(argument)

    def check(text: str, first: bool) -> Outcome:
        if (result := read_interval(text)) is None:
            return Outcome.UNDEFINED
        return require(u is not None and all(holds(result, probability(r, end, first)) for end in ends(u)))

    return max(map(check, strategy, (True, False)))


def slope(name: str, argument: str, result: str) -> Outcome:
    """Chords tend to the derivative, so that must be enclosed too. It is taken near both ends, and at 0 where
    it peaks. An end itself may be a kink, whose outer slope is not claimed."""
    r, (lo, hi) = regularizer(name), read_interval(argument)
    inset = (hi - lo) * exact(1, -40)
    points = [lo + inset, hi - inset] + [ZERO] * (lo < ZERO < hi)
    if not r.clips:
        points[:2] = lo, hi

    def derivative(u: Exact) -> arb:
        x, z = r.response(u.ball())
        return arb(0) if x.is_zero() or z.is_zero() else 1 / r.curvature(x, z)

    def attempt() -> Outcome:
        slopes = [derivative(u) for u in points]
        (x0, z0), (x1, z1) = r.response(lo.ball()), r.response(hi.ball())
        chord = (x0 - x1 if x0 < 0.5 else z1 - z0) / (hi - lo).ball()
        return max(enclosed(result, value, ZERO, STEEPEST.get(name)) for value in (*slopes, chord))

    return refine(attempt)


# The least Lipschitz constants that are floats, and so can tie with a bound.
STEEPEST = {"entropy": exact(1, -2), "euclidean": exact(1, -1), "logbarrier": exact(1, -3)}

CHECKS = {"F": response, "slope": slope}
