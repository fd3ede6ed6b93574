"""A world's shell: it carries frames between the broker and the world."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wits import schema
from wits.errors import CodeFailed, WitsError, exit_on_failure
from wits.link import Link
from wits.packed import unpack
from wits.snapshots import has_save_code, no_snapshot, snapshot_frames
from wits.world.base import World
from wits.world.report import in_chunks


def run(
    make_world: Callable[[schema.Stage], World],
    *,
    broker: str | None = None,
    token: str | None = None,
) -> None:
    """Serves a world until the run ends. On a failure, it explains on stderr and exits with 1.

    A WitsError from the world's code is shown without a traceback, which suits bad settings.
    Snapshots are offered only if `make_world` is the class itself.
    """
    snapshots = has_save_code(make_world, World)
    with exit_on_failure(), Link(broker, token, snapshots=snapshots) as link:
        if not link.welcome.HasField("stage"):
            raise WitsError("the broker sent no stage; name this program under `world: {run: }`")
        with _blaming_the_world(tick=0):
            world = make_world(link.welcome.stage)
            replies = [] if link.welcome.restoring else _start(world)
        while True:
            sys.stdout.flush()
            for reply in replies:
                link.send(reply)
            if (frame := link.receive()).HasField("end"):
                return
            with _blaming_the_world(world.tick + frame.HasField("moves")):
                replies = _respond(world, frame)


@contextmanager
def _blaming_the_world(tick: int) -> Iterator[None]:
    try:
        yield
    except WitsError:
        raise
    except Exception as error:
        raise CodeFailed("the world", tick) from error


def _batches(world: World) -> list[schema.ToBroker]:
    return [schema.ToBroker(batch=batch) for batch in world._report.take_batches(world.is_busy())]


def _start(world: World) -> list[schema.ToBroker]:
    world.start()
    world.changed(*world.state())
    return _batches(world)


def _restore(world: World, snapshot: schema.Snapshot) -> None:
    for _, saved in unpack(snapshot.states):
        world.restore(world._report.restore(snapshot.tick, saved))
        world._report.forget_news()  # Whatever was reported on the way is in the past.


def _step(world: World, moves: schema.Moves) -> None:
    names = world._report.cast.names
    decisions = {names[n]: schema.Decision.FromString(move) for n, move in unpack(moves.decisions)}
    world._report.tick = moves.tick + 1
    world._report.alarms |= {name: d.wake_at for name, d in decisions.items() if d.wake_at}
    for number in moves.lost:
        decisions.pop(names[number], None)
        world.lose(names[number])
    world.step(decisions)


def _respond(world: World, frame: schema.FromBroker) -> list[schema.ToBroker]:
    match frame.WhichOneof("kind"):
        case "moves":
            _step(world, frame.moves)
            return _batches(world)
        case "finish":
            chunks = [schema.State(things=things, more=True) for things in in_chunks(world.state())]
            return [schema.ToBroker(state=state) for state in [*chunks, schema.State()]]
        case "snapshot_request":
            tick = frame.snapshot_request.tick
            if not has_save_code(type(world), World):
                return [no_snapshot(tick)]
            return list(snapshot_frames(tick, [(0, world._report.save() + world.save())]))
        case "restore":
            _restore(world, frame.restore)
        case "refusal":
            raise WitsError(f"the broker refused a frame: {frame.refusal.detail}")
    return []
