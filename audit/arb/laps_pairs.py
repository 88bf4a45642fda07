"""Two learners on a 2×2 game, with discounts and starts, stepped one round at a time."""

from functools import lru_cache, reduce
from math import lcm

from exact import ONE, PRECISIONS, ZERO, Outcome, Undecided, ball_sign, enclosed, larger, refine, smaller
from flint import arb, ctx, fmpq
from regularizers import regularizer


class Player:
    """Follows its first loss minus its second. FTRL keeps their sum, and mirror descent keeps −g(x̂)."""

    def __init__(self, text: str):
        algorithm, name, _, eta, discount, start = text.split(",")
        self.optimistic, self.mirror = algorithm in ("oftrl", "oomd"), algorithm in ("omd", "oomd")
        self.r, self.euclidean = regularizer(name), name == "euclidean"
        self.eta, self.discount, first = arb(fmpq(eta)), arb(fmpq(discount)), fmpq(start)
        self.u = arb(0) if first == fmpq(1, 2) else -self.r.g(arb(first), arb(1 - first))
        self.push = arb(0)

    def play(self) -> tuple[arb, arb]:
        return self.r.response(self.u + self.push if self.optimistic else self.u)

    def observe(self, difference: arb) -> None:
        self.push = self.eta * difference
        self.u = self.discount * self.u + self.push
        if self.mirror and self.euclidean:  # the others are Legendre, so −g(x̂) is u already
            self.u = smaller(larger(self.u, arb(-1)), arb(1))


@lru_cache(len(PRECISIONS))
def stepped(key: str, _precision: int) -> list[tuple[arb, ...]]:
    """x, y, the four gaps and both differences of losses in each round, for as long as the balls stay narrow."""
    entries, first, second, rounds = key.split(";")
    fractions = [fmpq(entry) for entry in entries.split(",")]
    unit = lcm(*(int(entry.q) for entry in fractions))  # whole entries keep a gap of 0 exact
    a, b, c, d = (arb(entry * unit) for entry in fractions)

    def gap(x: arb, z: arb, y: arb, w: arb) -> arb:
        return (larger(a * x + c * z, b * x + d * z) - smaller(a * y + b * w, c * y + d * w)) / unit

    players, rows = (Player(first), Player(second)), []
    totals, gaps, best = [arb(0)] * 4, arb(0), None
    for t in range(1, int(rounds) + 1):
        x, z, y, w = play = (*players[0].play(), *players[1].play())
        if not x.rad() + y.rad() < 1e-30:
            break
        differences = ((a - c) * y + (b - d) * w) / unit, ((b - a) * x + (d - c) * z) / unit
        for player, difference in zip(players, differences):
            player.observe(difference)
        now = gap(*play)
        totals = [total + p for total, p in zip(totals, play)]
        gaps, best = gaps + now, now if best is None else smaller(best, now)
        rows.append((x, y, now, best, gap(*totals) / t, gaps / t, *differences))
    return rows


def rounds_until(key: str, last: int) -> list[tuple[arb, ...]]:
    rows = stepped(key, ctx.prec)
    if len(rows) < last:
        raise Undecided
    return rows[:last]


def leaped(key: str, t: str, *results: str) -> Outcome:
    limits = [(ZERO, ONE)] * 2 + [(ZERO,)] * 4

    def attempt() -> Outcome:
        values = rounds_until(key, int(t))[-1]
        return max(enclosed(result, value, *limit) for result, value, limit in zip(results, values[:6], limits, strict=True))

    return refine(attempt)


def circuit(key: str, index: str, *results: str) -> Outcome:
    def attempt() -> Outcome:
        rows, times = rounds_until(key, int(key.rsplit(";", 1)[1])), []
        # T1 is eᵧ ≤ 0, T2 is eₓ ≥ 0 and Texit is eᵧ > 0, each after the one before.
        tests = (lambda ex, ey: ball_sign(ey) <= 0, lambda ex, ey: ball_sign(ex) >= 0, lambda ex, ey: ball_sign(ey) > 0)
        first = 3 * int(index)
        for t, row in enumerate(rows, 1):
            if len(times) < first + 4 and tests[len(times) % 3](*row[6:]):
                times.append(t)
        if len(times) < first + 4:  # the horizon is forgetful's own bound on a later T1
            return Outcome.MISS
        t1, t2, texit, again = times[first:]
        peak = reduce(larger, (row[2] for row in rows[t1 - 1 : again - 1]))
        return max(enclosed(result, value) for result, value in zip(results, (arb(t1), arb(t2), arb(texit), peak), strict=True))

    return refine(attempt)


CHECKS = {"leaped": leaped, "circuit": circuit}
