"""The regularizers, differentiated by hand, and their F in Arb. With two actions z = 1 − x, and g = R′."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from exact import Exact, Undecided, ball_sign, exact, larger, smaller
from flint import arb, ctx, fmpq

type Strategy = tuple[arb, arb]


@dataclass(frozen=True)
class Regularizer:
    g: Callable[[arb, arb], arb]
    curvature: Callable[[arb, arb], arb]
    # A polynomial in u, x and z with the sign of u + g, if there is one. It settles ties.
    excess: Callable[[Exact, Exact, Exact], Exact] | None = None
    closed_form: Callable[[arb], Strategy] | None = None
    clips: bool = False  # g is finite at 0 and 1
    symmetric: bool = True

    def response(self, u: arb) -> Strategy:
        """Encloses F(u) and 1 − F(u)."""
        if self.closed_form:
            return self.closed_form(u)
        if self.clips:
            for pure, side in (((arb(0), arb(1)), 1), ((arb(1), arb(0)), -1)):
                if side * ball_sign(u + self.g(*pure)) >= 0:
                    return pure
        if self.symmetric and u.is_zero():
            return arb(0.5), arb(0.5)
        return logistic(self._log_odds(u))

    def _log_odds(self, u: arb) -> arb:
        """Newton's method only proposes a root. The signs of u + g on either side of it are the proof."""
        t, target = arb(0), u.mid().asinh()
        for _ in range(2000):  # under asinh, a power of x is nearly linear in t
            x, z = logistic(t)
            g = self.g(x, z)
            slope = self.curvature(x, z) * x * z
            step = ((g.asinh() + target) * (1 + g * g).sqrt() / slope).mid()
            t = (t + step).mid()
            if not abs(step) > arb((1, -ctx.prec // 2)):
                break
        reach = (2 * u.rad() / slope + (1 + abs(t)) * arb((1, -ctx.prec * 3 // 4))).mid()
        lo, hi = (t - reach).mid(), (t + reach).mid()
        if u + self.g(*logistic(lo)) > 0 > u + self.g(*logistic(hi)):
            return lo.union(hi)
        raise Undecided


def logistic(u: arb) -> Strategy:
    odds = u.exp()
    return 1 / (1 + odds), 1 / (1 + 1 / odds)


def clipped(u: arb) -> Strategy:
    u = smaller(larger(u, arb(-1)), arb(1))
    return (1 - u) / 2, (1 + u) / 2


def mirrored(f: Callable[[arb], arb]) -> Callable[[arb], Strategy]:
    """Takes a formula that holds for every u, but cancels digits for negative ones."""

    def response(u: arb) -> Strategy:
        if u < 0:
            return response(-u)[::-1]
        x = f(u)
        return x, 1 - x

    return response


def tsallis_half(u: arb) -> arb:
    p = 1 / (1 + (1 + u * u).sqrt())
    return 2 * p * p / (1 + u * p * (1 + 2 * p).sqrt())


def separable(first: Callable[[arb], arb], second: Callable[[arb], arb], **rest) -> Regularizer:
    """R = ψ(x) + ψ(z), from ψ′ up to a constant and ψ″."""
    return Regularizer(lambda x, z: first(x) - first(z), lambda x, z: second(x) + second(z), **rest)


KNOWN = {
    "entropy": separable(arb.log, lambda x: 1 / x, closed_form=logistic),
    "euclidean": separable(lambda x: x, lambda x: arb(1), excess=lambda u, x, z: u + x - z, closed_form=clipped, clips=True),
    "logbarrier": separable(
        lambda x: -1 / x,
        lambda x: 1 / (x * x),
        excess=lambda u, x, z: u * x * z + x - z,
        closed_form=mirrored(lambda u: 2 / (2 + u + (4 + u * u).sqrt())),
    ),
    "x*log(x)+x^2": separable(lambda x: x.log() + 2 * x, lambda x: 1 / x + 2),
    "1/x": separable(lambda x: -1 / (x * x), lambda x: 2 / x**3, excess=lambda u, x, z: u * x * x * z * z + x - z),
    "x^4": separable(
        lambda x: 4 * x**3, lambda x: 12 * x * x, excess=lambda u, x, z: u + exact(4) * (x * x * x - z * z * z), clips=True
    ),
    "exp(x)": separable(arb.exp, arb.exp, clips=True),
    "x^(3/2)": separable(lambda x: 1.5 * x.sqrt(), lambda x: 0.75 / x.sqrt(), clips=True),
    "x1*log(x1)+2*x2*log(x2)": Regularizer(lambda x, z: x.log() - 2 * z.log() - 1, lambda x, z: 1 / x + 2 / z, symmetric=False),
}


@cache
def regularizer(text: str) -> Regularizer:
    if text in KNOWN:
        return KNOWN[text]
    beta = fmpq(text.removeprefix("tsallis:"))
    return separable(
        lambda x: x ** arb(beta - 1) * (beta / (beta - 1)),
        lambda x: x ** arb(beta - 2) * beta,
        closed_form=mirrored(tsallis_half) if beta == fmpq(1, 2) else None,
    )
