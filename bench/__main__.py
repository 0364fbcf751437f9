"""`python -m bench [TOPIC...] [--quick]` prints a Markdown table, and exits 1 if a "must" is missed."""

import argparse
import os
import platform
import sys
from importlib import import_module

import psutil

from bench.harness import Row, table

TOPICS = [
    "scoring",
    "resumes",
    "ranking",
    "screening",
    "staffing",
    "audit",
    "report",
    "startup",
]


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m bench", description="Measure each path beside its baseline."
    )
    parser.add_argument(
        "topics", nargs="*", metavar="TOPIC", help=f"any of {', '.join(TOPICS)}; all by default"
    )
    parser.add_argument(
        "--quick", action="store_true", help="small sizes: checks the benchmarks, judges nothing"
    )
    arguments = parser.parse_args()
    if unknown := [topic for topic in arguments.topics if topic not in TOPICS]:
        parser.error(f"there is no topic {unknown[0]}. Use any of: {', '.join(TOPICS)}.")

    rows: list[Row] = []
    for topic in arguments.topics or TOPICS:
        print(f"Measuring {topic}", file=sys.stderr)
        for row in import_module(f"bench.{topic}").measure(arguments.quick):
            print(f"  {row.path}: {row.ratio:.2f}×", file=sys.stderr)
            rows.append(row)
    print(table(rows))
    memory = psutil.virtual_memory().total / 2**30
    print(
        f"\n{os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()} {platform.machine()}, "
        f"Python {platform.python_version()}. Each figure is a median, with the lowest and highest."
    )
    return 0 if arguments.quick or all(row.met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
