"""Every write, rename and sync fails in turn, and the program is killed at each. BOZO_ALL_FAULTS=1 tries them all."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.core.store.faults.scenarios import SCENARIOS
from tests.core.store.sampling import parametrize_sampled

pytestmark = pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="needs Linux and a compiler")

HERE = Path(__file__).parent
# A prime, so that the sample does not fall into step with the faults or with SQLite's writes.
STRIDE = 1 if os.environ.get("BOZO_ALL_FAULTS") else 89


@pytest.fixture(scope="module")
def sweeper(tmp_path_factory):
    """The one process that has the faulty disk."""
    library = tmp_path_factory.mktemp("library") / "faulty_disk.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, HERE / "faulty_disk.c", "-ldl"], check=True)
    with subprocess.Popen(
        [sys.executable, "-m", "tests.core.store.faults.sweep"],
        cwd=HERE.parents[3],
        env=os.environ | {"LD_PRELOAD": str(library), "BOZO_HOME": str(library.with_name("settings"))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        yield process


@parametrize_sampled("name", SCENARIOS, one_in=1 if STRIDE == 1 else 4)
def test_no_fault_loses_or_doubles_play(sweeper, tmp_path, name):
    request = {"name": name, "folder": str(tmp_path.resolve()), "stride": STRIDE}
    print(json.dumps(request), file=sweeper.stdin, flush=True)
    report = json.loads(sweeper.stdout.readline())
    print(f"{name}: {report['points']} fault points, {report['runs']} runs")
    assert report["runs"] > 0
    assert report["failures"] == []
