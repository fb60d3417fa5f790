"""Print every speed target beside its measured ratio. Run nothing else meanwhile."""

import argparse
import importlib
import os
import subprocess
import sys

from benchmarks.harness import Row

FROM_TEXT = ("texts", "counting", "concordance", "keywords", "phrases")
ON_ONE_THREAD = ("measures", "pool", "tables")
PARTS = (*FROM_TEXT, *ON_ONE_THREAD, "lazy", "reading", "startup", "streaming")


def amount(value: float, unit: str) -> str:
    if unit == "B":
        return f"{value / 1e6:,.0f} MB"
    scale, name = next(pair for pair in ((1, "s"), (1e3, "ms"), (1e6, "µs"), (1e9, "ns")) if value * pair[0] >= 1)
    return f"{value * scale:,.{0 if value * scale >= 100 else 1}f} {name}"


def line(row: Row) -> str:
    if row.at_least is not None:
        ratio = row.theirs / row.ours
        verdict = f"{ratio:,.{0 if ratio >= 100 else 1}f}x faster", f"{row.at_least:,g}x", ratio >= row.at_least
    elif row.within is not None:
        ratio = row.ours / row.theirs
        verdict = f"{ratio:.2f}x as much", f"within {row.within:g}x", ratio <= row.within
    else:
        verdict = f"{row.ours / row.theirs:.2f}x as much", "", True
    measured, target, met = verdict
    cells = row.work, row.peer, amount(row.theirs, row.unit), amount(row.ours, row.unit), measured, target
    return f"| {' | '.join(cells)}{'' if met else ', **missed**'} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--seed", type=int, default=1, help="from which the inputs are drawn")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.here:
        for row in importlib.import_module(f"benchmarks.{arguments.parts[0]}").rows(arguments.seed):
            print(line(row), flush=True)
        return
    print("| Work | Against | Theirs | lexsig | Ratio | Target |\n|---|---|--:|--:|--:|---|", flush=True)
    for part in arguments.parts:  # each in a process of its own, since polars fixes its threads on import
        environment = os.environ | ({"POLARS_MAX_THREADS": "1"} if part in ON_ONE_THREAD else {})
        command = [sys.executable, "-m", "benchmarks", part, f"--seed={arguments.seed}", "--here"]
        subprocess.run(command, env=environment, check=True)


if __name__ == "__main__":
    main()
