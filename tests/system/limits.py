"""Tries Wits on both sides of a figure in docs/limits.md, with caps on memory and processor."""

import json
import re
import resource
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, ROOT, WITS, write

MIB = 1 << 20
UNITS = {"KiB": 1 << 10, "MiB": MIB, "km": 1000}
SPELLED = {"10^12": 10**12, "2^63 - 1": 2**63 - 1, "2^32 - 1": 2**32 - 1}
SPELLED |= {"a day": 86400, "a week": 7 * 86400}
_, *rows = re.findall(r"^\| (\w.*?|`.*?) \| (.+) \|$", (ROOT / "docs/limits.md").read_text(), re.M)
ROWS = dict(rows)

# For each process. ASan reserves terabytes, and is several times slower.
USUAL_CAPS = {resource.RLIMIT_AS: 1024 * MIB, resource.RLIMIT_CPU: 10}
FULL_SIZE_CAPS = {resource.RLIMIT_AS: 8192 * MIB, resource.RLIMIT_CPU: 600}
IS_SANITIZED = "WITS_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
caps = USUAL_CAPS


class Refused(Exception):
    pass


def apply_caps():
    for kind, most in {} if IS_SANITIZED else caps.items():
        resource.setrlimit(kind, (most, most))


def capped(*arguments, status=0, **options):
    """Runs `wits`. Raises Refused if it takes its input for bad."""
    options = {"preexec_fn": apply_caps, "capture_output": True, "text": True} | options
    done = subprocess.run([WITS, *map(str, arguments)], timeout=1800, **options)
    assert "Sanitizer" not in done.stderr, done.stderr
    if done.returncode == 2:
        raise Refused(done.stderr)
    assert done.returncode == status, done.stdout[-2000:] + done.stderr[-2000:]
    return done


def run(scenario, *options):
    """Plays a text or a dictionary, whose expectations must be met, and returns the result."""
    text = scenario if isinstance(scenario, str) else json.dumps(scenario)
    return json.loads(capped("run", write(text), "--json", "--out=run", *options).stdout)


def assert_refused(attempt, complaint):
    with pytest.raises(Refused, match=re.escape(complaint)):
        attempt()
    assert not Path("run").exists()


def value_of(figure):
    if figure in SPELLED:
        return SPELLED[figure]
    number, _, unit = figure.partition(" ")
    return int(number.replace(",", "")) * UNITS.get(unit, 1)


def limit(row, figure, complaint, sizes=None, full_size=()):
    """Makes two tests of a function that uses `n` of something and checks the outcome. At the
    page's figure it must pass, and with one more it must be refused with the complaint.

    `sizes` gives the two values of `n`, where the figure counts something else. `full_size` names
    the sides, "within" and "past", that cost too much for every run."""

    def decorate(use):
        def test(side, monkeypatch):
            assert re.search(rf"(?<![\d,]){re.escape(figure)}(?!,?\d)", ROWS[row])
            if side in full_size:
                monkeypatch.setitem(globals(), "caps", FULL_SIZE_CAPS)
            within, past = sizes or (value_of(figure), value_of(figure) + 1)
            if side == "within":
                use(within)
            else:
                assert_refused(lambda: use(past), complaint)

        sides = [
            pytest.param(side, marks=[pytest.mark.full_size] * (side in full_size)) for side in BOTH
        ]
        return pytest.mark.parametrize("side", sides)(test)

    return decorate


WITHIN = ("within",)
BOTH = ("within", "past")


def padded(path, text, size, comment="#"):
    """Writes the text, and comments up to that many bytes."""
    lines, rest = divmod(size - len(text), 1000)
    Path(path).write_text(text + f"{comment:999}\n" * lines + "\n" * rest)
    return path


def numbered(pattern, count, between=" "):
    return between.join(pattern.format(n=n, next=n + 1) for n in range(count))
