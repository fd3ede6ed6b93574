"""`wits keygen`."""

import json
import os
from pathlib import Path

import zmq
from harness import wits
from zmq.utils import z85


def test_it_writes_a_private_pair_and_prints_only_the_public_half():
    made = wits("keygen", "a.key", preexec_fn=lambda: os.umask(0))
    pair = json.loads(Path("a.key").read_text())
    assert list(pair) == ["format", "public", "secret"] and pair["format"] == 1
    assert (made.stdout, made.stderr) == (pair["public"] + "\n", "")
    assert Path("a.key").stat().st_mode & 0o777 == 0o600
    derived = zmq.curve_public(z85.encode(bytes.fromhex(pair["secret"])))
    assert z85.decode(derived).hex() == pair["public"]
    assert wits("keygen", "--public", "a.key").stdout == made.stdout
    assert wits("keygen", "b.key").stdout != made.stdout


def test_it_never_overwrites_nor_writes_through_a_link():
    Path("kept").write_text("mine")
    Path("link").symlink_to("elsewhere")
    for name in "kept", "link":
        assert "never overwritten" in wits("keygen", name, status=2).stderr
    assert Path("kept").read_text() == "mine" and not Path("elsewhere").exists()
    assert "cannot write no/folder" in wits("keygen", "no/folder", status=2).stderr
    assert "cannot open absent" in wits("keygen", "--public", "absent", status=2).stderr
