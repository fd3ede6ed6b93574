"""The faults that `./dev faults` plants still fit the sources."""

import pytest
import yaml
from harness import ROOT

FAULTS = yaml.safe_load((ROOT / "tests/assurance/faults.yaml").read_text())


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault["breaks"])
def test_a_fault_has_one_place_and_its_tests_exist(fault):
    assert (ROOT / fault["file"]).read_text().count(fault["old"]) == 1
    assert fault["new"] != fault["old"]
    assert all((ROOT / "tests/system" / name).is_file() for name in fault["system"])
