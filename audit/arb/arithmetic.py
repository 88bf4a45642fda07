"""The operations of package interval."""

from collections.abc import Callable
from functools import partial
from itertools import product

from exact import ONE, ZERO, Exact, Interval, Outcome, Value, ends, exact, holds, rational, read_interval, require, sign_of
from flint import fmpq

# Each function of points returns None outside its domain.


def quotient(x: Exact, y: Exact) -> Value | None:
    side = y.sign()
    return (lambda b: side * (x - b * y).sign()) if side else None


def exp(x: Exact) -> Value:
    return lambda b: 1 if b.sign() <= 0 else sign_of(lambda: x.ball() - b.ball().log())


def log(x: Exact) -> Value | None:
    return (lambda b: sign_of(lambda: x.ball().log() - b.ball())) if x.sign() > 0 else None


def power(p: fmpq, x: Exact) -> Value | None:
    n, d, side = int(p.p), int(p.q), x.sign()
    if n == 0:
        return rational(ONE)
    if side == 0:
        return rational(ZERO) if n > 0 else None
    if side < 0:
        if d > 1:
            return None
        size = power(p, -x)
        return (lambda b: -size(-b)) if n % 2 else size

    def order(b: Exact) -> int:
        if b.sign() <= 0:
            return 1
        # Integer powers settle the ties. Where they are too long to form, so is a result that could tie.
        ((xq, xe),), ((bq, be),) = x.terms, b.terms
        if abs(n) * (fmpq(xq).height_bits() - 1) + d * (fmpq(bq).height_bits() - 1) > 50_000:
            return sign_of(lambda: x.ball().log() * p - b.ball().log())
        left, right = exact(xq ** abs(n), xe * abs(n)), exact(bq**d, be * d)
        return (left - right if n > 0 else ONE - left * right).sign()

    return order


def inclusion(function: Callable[..., Value | None], *fields: str) -> Outcome:
    """Every function here is monotone in each operand on either side of 0, so its extremes, and any point outside
    its domain, are found among the ends and 0."""
    *operands, result = map(read_interval, fields)
    if result is None:
        return Outcome.UNDEFINED
    if None in operands:
        return Outcome.MISS
    points = [(*x, ZERO) if x[0].sign() < 0 < x[1].sign() else ends(x) for x in operands]
    values = [function(*point) for point in product(*points)]
    return require(all(value is not None and holds(result, value) for value in values))


def relation(fact: Callable[..., bool]) -> Callable[..., Outcome]:
    """Makes a check from a fact about the operands and the result, which is the last."""

    def check(*fields: str) -> Outcome:
        intervals = [read_interval(text) for text in fields]
        return Outcome.UNDEFINED if intervals[-1] is None else require(None not in intervals and fact(*intervals))

    return check


def subset(x: Interval, y: Interval) -> bool:
    return all(holds(y, rational(end)) for end in ends(x))


def comparison(true: Callable[[Exact, Exact], bool], first: str, second: str, answer: str) -> Outcome:
    if answer == "unknown":
        return Outcome.UNDEFINED
    x, y = read_interval(first), read_interval(second)
    return require(None not in (x, y) and all(true(a, b) == (answer == "yes") for a, b in product(x, y)))


def widened(x: Interval, radius: Interval, scale: str) -> Interval:
    reach = radius[0] * exact(1, int(scale))
    return x[0] - reach, x[1] + reach


def split(scale: str, *fields: str) -> Outcome:
    return relation(lambda x, c, r: c[0] is c[1] and subset(c, x) and subset(x, widened(c, r, scale)))(*fields)


def widen(scale: str, *fields: str) -> Outcome:
    return relation(lambda x, r, result: subset(widened(x, r, scale), result))(*fields)


def narrow(n: str, relative: str, text: str, answer: str) -> Outcome:
    if answer == "no":  # which claims nothing
        return Outcome.UNDEFINED
    if (x := read_interval(text)) is None:
        return Outcome.MISS
    unit = max(x[0], -x[1], ZERO) if relative == "true" else ONE
    return require((x[1] - x[0]) * exact(1, int(n)) <= unit)


def dot(*intervals: Interval) -> bool:
    *entries, result = intervals
    half = len(entries) // 2
    products = [[a * b for a, b in product(ends(v), ends(w))] for v, w in zip(entries[:half], entries[half:], strict=True)]
    return subset((sum(map(min, products), ZERO), sum(map(max, products), ZERO)), result)


FUNCTIONS: dict[str, Callable[..., Value | None]] = {
    "same": rational,
    "neg": lambda x: rational(-x),
    "abs": lambda x: rational(max(x, -x)),
    "inv": partial(quotient, ONE),
    "sqrt": partial(power, fmpq(1, 2)),
    "exp": exp,
    "log": log,
    "add": lambda x, y: rational(x + y),
    "sub": lambda x, y: rational(x - y),
    "mul": lambda x, y: rational(x * y),
    "div": quotient,
    "min": lambda x, y: rational(min(x, y)),
    "max": lambda x, y: rational(max(x, y)),
}

CHECKS = {name: partial(inclusion, function) for name, function in FUNCTIONS.items()} | {
    "pow": lambda p, *fields: inclusion(partial(power, fmpq(p)), *fields),
    "hull": relation(lambda x, y, result: subset(x, result) and subset(y, result)),
    "lower": relation(lambda x, result: result[1] <= x[0]),
    "upper": relation(lambda x, result: x[1] <= result[0]),
    "less": partial(comparison, Exact.__lt__),
    "lesseq": partial(comparison, Exact.__le__),
    "split": split,
    "widen": widen,
    "narrow": narrow,
    "dot": relation(dot),
}
