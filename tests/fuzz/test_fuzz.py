import pytest

from tests.fuzz.engine import Fuzzer, Reader
from tests.fuzz.targets import TARGETS

RUNS = {"profiles": 1500, "modifiers": 1000, "dice": 1500, "scenarios": 200, "tables": 100, "imports": 200}
RUNS |= {"lists": 400, "battle": 500, "campaigns": 100}


@pytest.mark.parametrize("target", TARGETS)
def test_a_reader_only_ever_refuses(target):
    readers = TARGETS[target]()
    for reader in readers:
        reader.longest = min(reader.longest, 10_000)
        for seed in reader.seeds:
            reader.check(seed)
    fuzzer = Fuzzer(readers, seed=1)
    for _ in range(RUNS[target]):
        fuzzer.step()
    assert not fuzzer.findings
    assert 0 < fuzzer.accepted < fuzzer.runs


def test_the_fuzzer_finds_a_reader_that_crashes():
    fuzzer = Fuzzer([Reader("number", int, ["12"], 10)], seed=1)
    for _ in range(50):
        fuzzer.step()
    assert [kind.split()[0] for kind in fuzzer.findings] == ["ValueError"]
