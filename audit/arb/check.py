"""Recomputes forgetful's results with Arb and exact fractions:

    go run ./audit/arb | python audit/arb/check.py

It prints a table, and exits non-zero on a miss, on a case that it cannot decide, and on an incomplete stream.
"Undefined" counts the results that claim nothing: undefined enclosures, unknown comparisons and refusals.
"""

import sys
from collections import Counter, defaultdict

import arithmetic
import laps
import laps_pairs
import response
import runs
import text
from exact import Outcome, Undecided

CHECKS = arithmetic.CHECKS | text.CHECKS | response.CHECKS | laps.CHECKS | laps_pairs.CHECKS | runs.CHECKS
CHECKS["refused"] = lambda *_: Outcome.UNDEFINED
SHOWN = 5  # failures of each sort in each family


def print_table(counts: dict[str, Counter[Outcome]]) -> None:
    print("| Family | Cases | Undefined | Undecided | Misses |\n| --- | ---: | ---: | ---: | ---: |")
    for family, c in (*counts.items(), ("Total", sum(counts.values(), Counter()))):
        print(f"| {family} | {c.total():,} | {c[Outcome.UNDEFINED]:,} | {c[Outcome.UNDECIDED]:,} | {c[Outcome.MISS]:,} |")


def main() -> str | None:
    """Returns what went wrong, if anything."""
    counts: dict[str, Counter[Outcome]] = defaultdict(Counter)
    complete = False
    for seen, line in enumerate(sys.stdin):
        complete = seen > 0 and line == f"end {seen}\n"
        if line.startswith("end ") or not line.endswith("\n"):
            continue
        family, check, *fields = line.split()
        try:
            outcome = CHECKS[check](*fields)
        except Undecided:
            outcome = Outcome.UNDECIDED
        counts[family][outcome] += 1
        if outcome >= Outcome.UNDECIDED and counts[family][outcome] <= SHOWN:
            print(f"{outcome.name.lower()}: {line}", end="", file=sys.stderr)
    print_table(counts)
    if not complete:
        return "the stream is empty or incomplete"
    if any(c[Outcome.MISS] or c[Outcome.UNDECIDED] for c in counts.values()):
        return "not every case was confirmed"
    return None


if __name__ == "__main__":
    sys.exit(main())
