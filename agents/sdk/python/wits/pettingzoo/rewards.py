"""Which of an agent's rewards a tick has earned. seat.proto says what each field asks."""

from wits import schema
from wits.pettingzoo.view import View
from wits.seat import feelings


def is_earned(reward: schema.Reward, view: View) -> bool:
    return _was_done(reward, view) and _was_entered(reward, view) and _is_felt(reward, view)


def _was_done(reward: schema.Reward, view: View) -> bool:
    if not (reward.verb or reward.failed or reward.type or reward.name):
        return True
    outcome = view.percept.outcome
    return (
        view.percept.HasField("outcome")
        and outcome.succeeded != reward.failed
        and reward.verb in ("", outcome.verb)
        and reward.type in ("", view.acted_on)
        and reward.name in ("", outcome.target)
    )


def _was_entered(reward: schema.Reward, view: View) -> bool:
    percept = view.percept
    return not reward.place or (reward.place == percept.entered.name and not percept.joined)


def _is_felt(reward: schema.Reward, view: View) -> bool:
    wanted = set(feelings(reward.feels))
    started = feelings(view.percept.sensing.started)
    return not wanted or (wanted.issubset(view.feels) and not wanted.isdisjoint(started))
