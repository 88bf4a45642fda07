"""Two learners on a matrix game, stepped in plain ball arithmetic from the definitions."""

from functools import lru_cache, reduce
from itertools import combinations
from math import lcm
from operator import add, mul

from exact import ONE, PRECISIONS, ZERO, Outcome, Undecided, enclosed, larger, refine, smaller
from flint import arb, ctx, fmpq
from regularizers import regularizer

type Vector = list[arb]


def argmin(name: str, u: Vector) -> Vector:
    """Minimises ⟨u, x⟩ + R(x) on the simplex."""
    if len(u) == 2:
        return list(regularizer(name).response(u[0] - u[1]))
    if name == "entropy":
        weights = [(u[0] - v).exp() for v in u]
        total = sum(weights)
        return [w / total for w in weights]
    assert name == "euclidean"
    # The level at which Σ max(level − uᵢ, 0) = 1 is the least over all supports, which needs no order of the balls.
    level = reduce(smaller, ((1 + sum(s)) / n for n in range(1, len(u) + 1) for s in combinations(u, n)))
    return [larger(level - v, arb(0)) for v in u]


class Learner:
    def __init__(self, text: str, actions: int):
        algorithm, self.name, step, value = text.split(",")
        self.optimistic, self.mirror = algorithm in ("oftrl", "oomd"), algorithm in ("omd", "oomd")
        self.adaptive = step == "adaptive"
        self.value = arb(fmpq(value))  # η, or ε plus the squares so far
        self.last = [arb(0)] * actions
        self.state = self.last  # the sum of the losses, or for mirror descent −∇R(x̂) up to a constant

    def play(self) -> Vector:
        eta = self.value.rsqrt() if self.adaptive else self.value
        if self.mirror:
            push = [eta * loss for loss in self.last]
            u = self.state = list(map(add, self.state, push))
            if self.name == "euclidean":  # the others are Legendre, so −∇R(x̂) is u already
                u = self.state = [-p for p in argmin(self.name, u)]
            return argmin(self.name, list(map(add, u, push)) if self.optimistic else u)
        u = self.state = list(map(add, self.state, self.last))
        return argmin(self.name, [eta * v for v in (map(add, u, self.last) if self.optimistic else u)])

    def observe(self, loss: Vector) -> None:
        self.last = loss
        if self.adaptive:
            self.value += sum(v * v for v in loss)


class Game:
    """The entries are integers over one denominator, so that a product costs one word and pure gaps stay exact."""

    def __init__(self, entries: list[fmpq], cols: int):
        self.unit = lcm(*(int(a.q) for a in entries))
        whole = [(a * self.unit).p for a in entries]
        self.rows = [whole[i : i + cols] for i in range(0, len(whole), cols)]
        self.negated_cols = [[-a for a in col] for col in zip(*self.rows)]

    def scaled_losses(self, x: Vector, y: Vector) -> tuple[Vector, Vector]:
        return [sum(map(mul, y, row)) for row in self.rows], [sum(map(mul, x, col)) for col in self.negated_cols]

    def gap(self, x: Vector, y: Vector) -> arb:
        return -sum(reduce(smaller, losses) for losses in self.scaled_losses(x, y)) / self.unit


@lru_cache(len(PRECISIONS))
def stepped(key: str, _precision: int) -> dict[int, tuple[Vector, Vector]]:
    """The probabilities and gaps of the reported rounds, for as long as the balls stay narrow."""
    cols, entries, first, second, rounds, every, all_gaps = key.split(";")
    game = Game([fmpq(a) for a in entries.split(",")], int(cols))
    learners = Learner(first, len(game.rows)), Learner(second, int(cols))
    rows, best, totals = {}, None, [learner.last for learner in learners]
    for t in range(1, int(rounds) + 1):
        try:
            x, y = (learner.play() for learner in learners)
        except Undecided:
            break
        if not x[0].rad() + y[0].rad() < 1e-20:
            break
        for learner, losses in zip(learners, game.scaled_losses(x, y)):
            learner.observe([loss / game.unit for loss in losses])
        others = []
        if all_gaps == "true":
            best = game.gap(x, y) if best is None else smaller(best, game.gap(x, y))
            totals = [list(map(add, total, p)) for total, p in zip(totals, (x, y))]
            others = [best, game.gap(*totals) / t]
        if t % int(every) == 0 or t == int(rounds):
            rows[t] = x + y, [game.gap(x, y), *others]
    return rows


def row(key: str, t: str, *results: str) -> Outcome:
    def attempt() -> Outcome:
        if (found := stepped(key, ctx.prec).get(int(t))) is None:
            raise Undecided
        values = [(p, ZERO, ONE) for p in found[0]] + [(gap, ZERO) for gap in found[1]]
        return max(enclosed(result, *value) for result, value in zip(results, values, strict=True))

    return refine(attempt)


CHECKS = {"row": row}
