"""The limits of the viewer's server."""

import http.client
import re
import select
import socket
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from harness import PATIENCE_SECONDS, play
from limits import IS_SANITIZED
from test_view_server import STROLL, viewing


@pytest.fixture
def viewer():
    with viewing(play(STROLL, "--ticks=1200", "--set=deadline=none").folder) as started:
        yield started


# Limit: An answer
def test_an_answer_has_at_most_1000_frames_or_5000_entries(viewer):
    assert len(viewer.get("scene", tick=0, ticks=1000)["frames"]) == 1000
    assert not viewer.get("entries", limit=5000)["more"]
    status, _, text = viewer.send(viewer.parts.path + "entries?limit=5001")
    assert status == 400 and "1 to 5000" in text


# Limit: Connections
def test_a_connection_past_256_waits_for_another_to_close(viewer):
    def asking():
        connection = http.client.HTTPConnection(viewer.parts.netloc, timeout=PATIENCE_SECONDS)
        connection.request("GET", viewer.parts.path + "status")
        return stack.enter_context(closing(connection))

    with ExitStack() as stack:
        held = [asking() for _ in range(256)]
        assert all(b"last_tick" in each.getresponse().read() for each in held)
        late = asking()
        held[0].request("GET", viewer.parts.path + "status")
        assert held[0].getresponse().read() and not select.select([late.sock], [], [], 0)[0]
        held[0].close()
        assert late.getresponse().status == 200


@pytest.mark.full_size
def test_an_idle_connection_is_closed(viewer):
    with socket.create_connection(("127.0.0.1", viewer.parts.port), PATIENCE_SECONDS) as idle:
        assert idle.recv(1) == b""


# Limit: Its memory
@pytest.mark.full_size
@pytest.mark.skipif(IS_SANITIZED, reason="ASan takes memory of its own")
def test_a_long_run_of_a_small_world_is_shown_in_little_memory():
    crowd = STROLL.replace("ann: {", "ann: {count: 300, ").replace("deadline: 1", "")
    with viewing(play(crowd, "--ticks=3000", "--per-process=300").folder) as viewer:
        assert viewer.get("scene", tick=3000)["frames"]
        status = Path(f"/proc/{viewer.process.pid}/status").read_text()
    assert int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) < (64 + 32) << 10
