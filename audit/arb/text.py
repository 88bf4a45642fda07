"""Reading and printing decimals."""

from exact import Exact, Outcome, exact, holds, rational, read_interval, require, sign_of
from flint import arb, fmpq, fmpz


def read_decimal(text: str) -> tuple[fmpz, int]:
    """Returns n and k for n·10^k."""
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, places = mantissa.partition(".")
    return fmpz(int(whole + places)), int(exponent or 0) - len(places)


def fraction(n: fmpz, k: int) -> fmpq:
    return n * fmpq(10) ** k


def parse(text: str, enclosure: str) -> Outcome:
    if (result := read_interval(enclosure)) is None:
        return Outcome.UNDEFINED
    top, _, bottom = text.partition("/")
    num, den = fraction(*read_decimal(top)), fraction(*read_decimal(bottom or "1"))
    return require(den != 0 and holds(result, rational(exact(num / den))))


def order(text: str, end: Exact) -> int:
    """The sign of the decimal minus the end."""
    if text.endswith("inf"):
        return -1 if text == "-inf" else 1
    n, k = read_decimal(text)
    if abs(k) < 5000:
        return (exact(fraction(n, k)) - end).sign()
    return sign_of(lambda: n * arb(10) ** k - end.ball())  # a tie would need 5^|k| in the end's digits


def printed(enclosure: str, lo: str, hi: str) -> Outcome:
    if lo == hi == "nan":
        return Outcome.UNDEFINED
    x = read_interval(enclosure)
    return require(x is not None and "nan" not in (lo, hi) and order(lo, x[0]) <= 0 <= order(hi, x[1]))


CHECKS = {"parse": parse, "print": printed}
