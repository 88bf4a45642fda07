"""Exact numbers with any exponent, and the ways to compare them with a true value."""

from collections.abc import Callable
from enum import IntEnum

from flint import arb, ctx, fmpq

PRECISIONS = (320, 1280, 5120, 20480, 81920)


class Outcome(IntEnum):
    """In rising order of concern, so that `max` combines the parts of a case."""

    OK = 0
    UNDEFINED = 1
    UNDECIDED = 2
    MISS = 3


class Undecided(Exception):
    """Arb's balls were too wide to tell."""


def require(fact: bool) -> Outcome:
    return Outcome.OK if fact else Outcome.MISS


type Term = tuple[int | fmpq, int]


def _size(term: Term) -> int:
    """The term is within a factor 2 of 2^size."""
    q, e = term
    return e + q.numerator.bit_length() - q.denominator.bit_length()


class Exact:
    """A sum of terms q·2^e. It is left unevaluated, since 1 + 2^−2⁶¹ cannot be written out."""

    __slots__ = ("terms",)

    def __init__(self, *terms: Term):
        self.terms = terms

    def __add__(self, other: "Exact") -> "Exact":
        return Exact(*self.terms, *other.terms)

    def __neg__(self) -> "Exact":
        return Exact(*[(-q, e) for q, e in self.terms])

    def __sub__(self, other: "Exact") -> "Exact":
        return Exact(*self.terms, *[(-q, e) for q, e in other.terms])

    def __mul__(self, other: "Exact") -> "Exact":
        return Exact(*[(p * q, d + e) for p, d in self.terms for q, e in other.terms])

    def __lt__(self, other: "Exact") -> bool:
        return (self - other).sign() < 0

    def __le__(self, other: "Exact") -> bool:
        return (self - other).sign() <= 0

    def sign(self) -> int:
        """Adds the two largest terms until one outweighs all the others."""
        terms = [t for t in self.terms if t[0]]
        while len(terms) > 1:
            terms.sort(key=_size)
            if _size(terms[-1]) - _size(terms[-2]) > len(terms) + 1:
                break
            (p, d), (q, e) = terms.pop(), terms.pop()
            low = min(d, e)
            if total := p * (1 << d - low) + q * (1 << e - low):
                terms.append((total, low))
        if not terms:
            return 0
        return 1 if terms[-1][0] > 0 else -1

    def ball(self) -> arb:
        first, *rest = [arb((q, e)) if isinstance(q, int) else arb(q) * arb((1, e)) for q, e in self.terms]
        return sum(rest, first)


def exact(q: int | fmpq, exp: int = 0) -> Exact:
    return Exact((q, exp))


ZERO, ONE = exact(0), exact(1)
# An infinite end stands for finite numbers, so one that is beyond every exponent range takes its place.
INFINITIES = {"+Inf": exact(1, 1 << 70), "-Inf": exact(-1, 1 << 70)}

type Interval = tuple[Exact, Exact]


def read_number(text: str) -> Exact:
    if text in INFINITIES:
        return INFINITIES[text]
    q, exp = text.split("p")
    num, _, den = q.partition("/")
    return exact(fmpq(int(num, 16), int(den, 16)) if den else int(num, 16), int(exp))


def read_interval(text: str) -> Interval | None:
    """None if it is undefined. The two ends of a point are one object."""
    if text == "nan":
        return None
    lo, hi = text.split(",")
    first = read_number(lo)
    return first, first if lo == hi else read_number(hi)


def ends(x: Interval) -> tuple[Exact, ...]:
    return x[:1] if x[0] is x[1] else x


# A true value is known by its order: given a bound, the sign of the value minus the bound.
type Value = Callable[[Exact], int]


def rational(x: Exact) -> Value:
    return lambda bound: (x - bound).sign()


def holds(result: Interval, value: Value) -> bool:
    lo, hi = result
    return (lo is INFINITIES["-Inf"] or value(lo) >= 0) and (hi is INFINITIES["+Inf"] or value(hi) <= 0)


def ball_sign(x: arb) -> int:
    if x > 0:
        return 1
    if x < 0:
        return -1
    if x.is_zero():
        return 0
    raise Undecided


def refine[T](attempt: Callable[[], T]) -> T:
    """Repeats the attempt at rising precision until it decides."""
    for ctx.prec in PRECISIONS:
        try:
            return attempt()
        except Undecided:
            pass
    raise Undecided


def sign_of(compute: Callable[[], arb]) -> int:
    return refine(lambda: ball_sign(compute()))


def enclosed(text: str, value: arb, least: Exact | None = None, most: Exact | None = None) -> Outcome:
    """Checks a result against a ball. No ball can settle a tie with a bound that holds by definition, such as a
    probability's 0 and 1, so those are given as least and most."""
    if (result := read_interval(text)) is None:
        return Outcome.UNDEFINED
    lo, hi = result
    if least is not None and lo <= least:
        lo = INFINITIES["-Inf"]
    if most is not None and most <= hi:
        hi = INFINITIES["+Inf"]
    return require(holds((lo, hi), lambda bound: ball_sign(value - bound.ball())))


def larger(a: arb, b: arb) -> arb:
    """Keeps an exact operand exact where the order is known."""
    return a if a >= b else b if b >= a else a.max(b)


def smaller(a: arb, b: arb) -> arb:
    return -larger(-a, -b)
