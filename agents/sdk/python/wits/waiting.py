"""What a coroutine can await. `Agent` has the same names, and says what each does."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from wits import schema
from wits.coroutines import Pause
from wits.seat import SeatState
from wits.talk import SERVICE_TOPIC, Act, Content, Message, compose

ENDINGS = ("inform", "failure", "refuse", "not understood")


def deadline(seat: SeatState, ticks: int | None) -> int | None:
    if ticks is not None and (ticks != int(ticks) or ticks < 0):
        raise ValueError(f"an agent waits for a whole number of ticks, and not {ticks!r}")
    return None if ticks is None else seat.tick + int(ticks)


async def sleep(seat: SeatState, ticks: int) -> None:
    until = deadline(seat, ticks) or 0
    while seat.tick < until:
        await Pause(until)


async def next_percept(
    seat: SeatState, is_wanted: Callable[[schema.Percept], bool]
) -> schema.Percept:
    asked_at = seat.tick
    while seat.tick == asked_at or not is_wanted(seat.percept):
        await Pause()
    return seat.percept


async def receive(
    seat: SeatState,
    conversation: str,
    until: int | None,
    is_wanted: Callable[[Message], bool] = lambda _: True,
    is_in_vain: Callable[[], bool] = lambda: False,
) -> Message | None:
    with seat.inbox.awaiting(conversation):
        while not (message := seat.inbox.take(conversation, is_wanted)):
            if is_in_vain() or (until is not None and seat.tick >= until):
                break
            await Pause(until)
        return message


def _bounced(seat: SeatState, conversation: str) -> set[str]:
    return {bounce.to for bounce in seat.percept.bounces if bounce.conversation == conversation}


def _reply_by(seat: SeatState, within: int | None) -> int | None:
    """The message leaves only when the thought lands."""
    until = deadline(seat, within)
    return None if until is None else until + seat.profile.thinks


def _new_conversation(seat: SeatState) -> str:
    return f"{seat.seat.name}/{seat.messages_sent + 1}"


async def _answer_to(
    seat: SeatState, message: schema.Message, acts: Iterable[str] = ()
) -> Message | None:
    sent = seat.send(message)
    return await receive(
        seat,
        message.conversation,
        message.reply_by or None,
        lambda reply: reply.sender == message.to and (not acts or reply.act in acts),
        lambda: any(bounce.message_id == sent for bounce in seat.percept.bounces),
    )


async def ask(
    seat: SeatState, content: Content, to: str, act: Act, within: int | None, aloud: bool
) -> Message | None:
    if within == 0:
        raise ValueError("a reply takes at least two ticks to come; give a larger `within`")
    message = compose(content, act, _new_conversation(seat), _reply_by(seat, within))
    message.to, message.channel = to, schema.CHANNEL_SPEECH if aloud else schema.CHANNEL_MAIL
    return await _answer_to(seat, message)


async def call_for_bids(
    seat: SeatState, content: Content, service: str, to: list[str], within: int
) -> list[Message]:
    if not service and not to:
        return []
    conversation, until = _new_conversation(seat), _reply_by(seat, within)
    call = compose(content, "cfp", conversation, until)
    call.channel = schema.CHANNEL_MAIL
    if call.HasField("commission"):
        call.commission.service = service or call.commission.service
    topic = "" if to else SERVICE_TOPIC + service
    for name in to or [""]:
        copy = schema.Message(to=name, topic=topic)
        copy.MergeFrom(call)
        seat.send(copy)
    silent, bids = set(to or [topic]), []

    def all_have_answered() -> bool:
        silent.difference_update(_bounced(seat, conversation) if to else ())
        return not silent

    while reply := await receive(seat, conversation, until, is_in_vain=all_have_answered):
        silent.discard(reply.sender)
        if reply.act == "propose":
            bids.append(replace(reply, call=Message.of(call).content))
    return bids


async def award(
    seat: SeatState, winner: Message, bids: Iterable[Message], within: int | None
) -> Message | None:
    for loser in dict.fromkeys(bid.sender for bid in bids if bid.sender != winner.sender):
        rejection = compose(None, "reject proposal", winner.conversation)
        rejection.to, rejection.channel = loser, winner.raw.channel
        seat.send(rejection)
    order = compose(winner.call, "accept proposal", winner.conversation, _reply_by(seat, within))
    order.to, order.channel = winner.sender, winner.raw.channel
    return await _answer_to(seat, order, ENDINGS)


async def look_up(seat: SeatState, service: str) -> list[str]:
    seat.decision.look_up.append(service)
    percept = await next_percept(seat, lambda percept: percept.HasField("directory"))
    offered = (each for each in percept.directory.services if each.name == service)
    return [name for each in offered for name in each.agents]
