"""python -m tests.fuzz [target] --minutes 10"""

import argparse
import resource
import signal
import sys
import tempfile
import time

from tests.fuzz.engine import Fuzzer
from tests.fuzz.targets import TARGETS

_HUNG_AFTER = 10


def _hung(*_):
    raise TimeoutError


def _fuzz(target, minutes, seed):
    fuzzer, end = Fuzzer(TARGETS[target](), seed, timed=True), time.monotonic() + 60 * minutes
    while time.monotonic() < end:
        signal.setitimer(signal.ITIMER_VIRTUAL, _HUNG_AFTER)
        fuzzer.step()
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(f"{target}: {fuzzer.runs:,} runs, {fuzzer.accepted:,} accepted, {len(fuzzer.findings)} findings")
    print(f"  slowest: {fuzzer.slowest}")
    for kind, case in fuzzer.findings.items():
        with tempfile.NamedTemporaryFile(prefix="umpire-fuzz-", suffix=".txt", delete=False) as file:
            file.write(case.text.encode())
        print(f"  {kind}: {case}\n    kept in {file.name}")
    return len(fuzzer.findings)


def main():
    parser = argparse.ArgumentParser(description="Fuzzes Umpire's readers.")
    parser.add_argument("target", nargs="?", choices=TARGETS, help="all of them if left out")
    parser.add_argument("--minutes", type=float, default=10, help="for each target")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--megabytes", type=int, default=1024, help="the cap on memory")
    asked = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (asked.megabytes << 20,) * 2)
    signal.signal(signal.SIGVTALRM, _hung)
    targets = [asked.target] if asked.target else TARGETS
    sys.exit(sum(_fuzz(target, asked.minutes, asked.seed) for target in targets) > 0)


if __name__ == "__main__":
    main()
