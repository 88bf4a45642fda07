"""What a researcher would write today, timed: the baselines for many digits, property search and larger games.

    micromamba create -y -p $PEERS -c conda-forge python mpmath gmpy2 python-flint hypothesis numpy
    env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE OPENBLAS_NUM_THREADS=1 $PEERS/bin/python python_baselines.py [DELTA ETA]
"""
import sys
import time

import mpmath
import numpy as np
from flint import arb
from hypothesis import given, settings, strategies as st

DELTA, ETA = sys.argv[1:] or ("0.01", "0.1")


def omwu(delta, eta, exp):
    """Yield (x[1], y[1]) of each round of OMWU on A_delta."""
    sum_x = sum_y = last_x = last_y = 0
    while True:
        x, y = 1 / (1 + exp(eta * (sum_x + last_x))), 1 / (1 + exp(eta * (sum_y + last_y)))
        yield x, y
        last_x, last_y = (1 + delta) * y - 0.5, 1 - (1 + delta) * x
        sum_x, sum_y = sum_x + last_x, sum_y + last_y


def thousand_digits():
    mpmath.mp.dps = 1000
    for _ in zip(range(10_000), omwu(mpmath.mpf(DELTA), mpmath.mpf(ETA), mpmath.exp)):
        pass


@settings(max_examples=1000, database=None, deadline=None, derandomize=True)
@given(st.floats(-12, -5), st.floats(0.05, 1))
def stage_one_property(log_delta, eta):
    """y[1] <= 1/2 - c1 at T1, in ball arithmetic."""
    delta = arb(10) ** log_delta
    y = next(y for x, y in omwu(delta, arb(eta), arb.exp) if x >= 1 / (1 + delta))
    assert y <= 1 / (1 + arb("0.2").exp())


def matrix_game(size, rounds):
    game = np.random.default_rng(1).random((size, size))
    eta = float(ETA)
    sums, last = np.zeros((2, size)), np.zeros((2, size))
    for _ in range(rounds):
        score = -eta * (sums + last)
        weights = np.exp(score - score.max(axis=1, keepdims=True))
        x, y = weights / weights.sum(axis=1, keepdims=True)
        last = np.array([game @ y, -(x @ game)])
        sums += last


def report(name, work, count):
    start = time.perf_counter()
    work()
    print(f"{name}: {(time.perf_counter() - start) / count * 1e6:.1f} us each")


report("mpmath, OMWU round at 1000 digits", thousand_digits, 10_000)
report("Hypothesis + python-flint, Stage I case", stage_one_property, 1000)
for size in (10, 100, 1000):
    report(f"numpy, OMWU round on {size}x{size}", lambda: matrix_game(size, 5000), 5000)
