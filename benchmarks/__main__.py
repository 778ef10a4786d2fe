"""Every speed target, each measured beside its reference in one run: python -m benchmarks"""

import itertools
import sys

from benchmarks import rules, window


def main() -> int:
    print("| What, against what | Shipyard | Reference | Ratio | At most |\n|---|--:|--:|--:|--:|")
    missed = False
    for label, ours, reference, limit in itertools.chain(
        window.measurements(rules.typical_design_seconds), rules.measurements()
    ):
        shown = (
            f"{n:,.0f} MB" if "memory" in label else f"{n * 1000:,.1f} ms"
            for n in (ours, reference)
        )
        over = ours / reference > limit
        ratio = f"{ours / reference:.3g}{' (missed)' * over}"
        print(f"| {label} | {' | '.join(shown)} | {ratio} | {limit:g} |", flush=True)
        missed |= over
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
