"""The first lap of OFTRL on A_δ, stepped one round at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, reduce

from exact import ONE, PRECISIONS, ZERO, Outcome, Undecided, ball_sign, enclosed, exact, larger, refine, require, smaller
from flint import arb, ctx, fmpq
from regularizers import regularizer

STARTS = {"T2": "T1", "Texit": "T2"}  # the other stages start at round 1


@dataclass(frozen=True)
class Lap:
    delta: fmpq
    rounds: dict[int, tuple[arb, arb, arb, arb]]  # aₓ, aᵧ, eₓ, eᵧ
    times: dict[str, int]
    peak: arb

    def start(self, stage: str) -> int:
        return self.times[STARTS[stage]] if stage in STARTS else 1


def step(name: str, delta: fmpq, eta: fmpq, horizon: int) -> Lap:
    f, d, rate = regularizer(name).response, arb(delta), arb(eta)
    rounds, times, gaps = {}, {}, []
    sum_x = sum_y = ex = ey = arb(0)
    for t in range(1, horizon + 1):
        ax, ay = sum_x + ex, sum_y + ey
        (x, z), (y, _) = f(rate * ax), f(rate * ay)
        ex, ey = (1 + d) * y - 0.5, (1 + d) * z - d
        sum_x, sum_y = sum_x + ex, sum_y + ey
        rounds[t] = ax, ay, ex, ey
        # x ≥ 1/(1 + δ) is eᵧ ≤ 0, and y ≥ 1/(2(1 + δ)) is eₓ ≥ 0.
        if "Ts" not in times and ball_sign(x - 0.75) >= 0:
            times["Ts"] = t
        if "T1" not in times:
            if ball_sign(ey) <= 0:
                times["T1"] = t
        elif "T2" not in times:
            if ball_sign(ex) >= 0:
                times["T2"] = t
        elif "Texit" not in times and ball_sign(ey) > 0:
            times["Texit"] = t
        if "T2" in times and "Texit" not in times:
            gaps.append(larger((0.5 + d) * x, 1 - x / 2) - smaller(0.5 + d * y, 1 - y))
    return Lap(delta, rounds, times, reduce(larger, gaps, arb(0)))


@lru_cache(len(PRECISIONS))
def stepped(key: str, _precision: int) -> Lap | None:
    name, delta, eta, horizon = key.split(";")
    try:
        return step(name, fmpq(delta), fmpq(eta), int(horizon))
    except Undecided:
        return None


def on_lap(check: Callable[..., Outcome]) -> Callable[..., Outcome]:
    def attempt(key: str, *fields: str) -> Outcome:
        if (lap := stepped(key, ctx.prec)) is None:
            raise Undecided
        # The horizon is forgetful's own bound on Texit.
        return check(lap, *fields) if "Texit" in lap.times else Outcome.MISS

    return lambda *fields: refine(lambda: attempt(*fields))


def time(lap: Lap, stage: str, result: str) -> Outcome:
    if result == "nan":  # which claims that x stays below ¾ for the whole lap
        return max(Outcome.UNDEFINED, require(stage not in lap.times or lap.times[stage] >= lap.times["Texit"] and stage == "Ts"))
    return enclosed(result, arb(lap.times[stage])) if stage in lap.times else Outcome.MISS


def length(lap: Lap, stage: str, result: str) -> Outcome:
    return enclosed(result, arb(lap.times[stage] - lap.start(stage)))


def box(lap: Lap, stage: str, where: str, *results: str) -> Outcome:
    if set(results) == {"nan"}:
        return Outcome.UNDEFINED
    first = last = lap.times[stage]
    if where != "end":
        first, last = (lap.start(stage) + int(k) for k in where.split(","))
    limits = (), (), (exact(-1, -1), exact(lap.delta + fmpq(1, 2))), (exact(-lap.delta), ONE)
    return max(
        enclosed(result, value, *limit)
        for t in range(first, last + 1)
        for result, value, limit in zip(results, lap.rounds[t], limits, strict=True)
    )


CHECKS = {
    "time": on_lap(time),
    "length": on_lap(length),
    "box": on_lap(box),
    "peak": on_lap(lambda lap, result: enclosed(result, lap.peak, ZERO)),
}
