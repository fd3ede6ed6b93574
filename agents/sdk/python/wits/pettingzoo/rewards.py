"""Which of an agent's rewards a tick has earned. seat.proto says what each field asks."""

from collections.abc import Mapping

from wits import schema
from wits.pettingzoo.view import View
from wits.seat import feelings


def earnings(
    agents: Mapping[str, tuple[schema.Profile, View]],
) -> dict[str, list[schema.Reward]]:
    """What each has earned, by itself or through its team."""
    own: dict[str, list[schema.Reward]] = {name: [] for name in agents}
    shared: dict[str, dict[bytes, schema.Reward]] = {}  # Members' equal rewards count as one.
    for name, (profile, view) in agents.items():
        for number, reward in enumerate(profile.rewards):
            if not _is_earned(reward, number, view):
                continue
            if reward.shared:
                key = reward.SerializeToString(deterministic=True)
                shared.setdefault(profile.team, {})[key] = reward
            else:
                own[name].append(reward)
    return {
        name: [*own[name], *shared.get(profile.team, {}).values()]
        for name, (profile, _) in agents.items()
    }


def _is_earned(reward: schema.Reward, number: int, view: View) -> bool:
    holds = not reward.query or number in view.percept.rewards
    return (
        holds and _was_done(reward, view) and _was_entered(reward, view) and _is_felt(reward, view)
    )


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
