"""An agent whose decisions start as the built-in mind's."""

import inspect
from collections.abc import Awaitable
from functools import cached_property
from typing import final

from wits import schema
from wits.agent import Agent
from wits.minds import abi
from wits.minds.mind import Mind
from wits.percept import Percept


class MindAgent(Agent):
    """Does its tasks, talks and takes lessons just as the built-in agent does. Define `review` to
    add to that, or to act otherwise."""

    # The protocol has one alarm for an agent, and here two may want one.
    __minds_alarm = __own_alarm = __alarm_set = 0

    @cached_property
    def mind(self) -> Mind:
        # Its own seat alone, since a process may host thousands.
        seat = schema.Seat(name=self.name, random_state=self.seat.random_state)
        if self.heritage is not None:
            seat.heritage.CopyFrom(self.heritage)
        welcome = schema.Welcome(seats=[seat], profiles=[self.profile], types=self.welcome.types)
        if self.welcome.HasField("clock"):
            welcome.clock.CopyFrom(self.welcome.clock)
        return Mind(welcome)

    def review(self, percept: Percept, decision: schema.Decision) -> None | Awaitable[None]:
        """Called once the mind has decided. `decision` is a copy, for reading. It may be `async`.

        Messages and notes are added to the mind's. `act` takes the place of its action: the mind
        waits for the outcome, unless a lesson calls, and then takes up its task again.
        """
        return None

    def think_again(self) -> schema.Decision:
        """Has the mind heed in this very turn the tasks that were just assigned or cancelled, and
        gives what it adds to its decision."""
        if not self.mind._has_new_orders:
            return schema.Decision()
        decision = self.__think(schema.Percept())
        self._seated.adopt(decision)
        return decision

    @final
    def step(self, percept: Percept) -> None | Awaitable[None]:
        decision = self.__begin_turn(percept)
        reviewing = self.review(percept, decision)
        if inspect.isawaitable(reviewing):
            return self.__end_turn_after(reviewing)
        self.__end_turn()
        return None

    def _catch_up(self, percept: Percept, decision: schema.Decision) -> None:
        """The mind learns only by thinking, so it thinks again, and is overruled as it was then."""
        self._relive(percept, self.__begin_turn(percept), decision)
        super()._catch_up(percept, decision)
        self.__overrule_by(decision)
        if decision.wake_at:
            self.__alarm_set = decision.wake_at
            if decision.wake_at != self.__minds_alarm:
                self.__own_alarm = decision.wake_at

    def _relive(self, percept: Percept, thought: schema.Decision, past: schema.Decision) -> None:
        """Stands in for `review` in a past turn, for subclasses that leave `recall` to users."""

    def _for_the_mind(self, percept: Percept) -> schema.Percept:
        return percept.raw

    def wake_at(self, tick: int) -> None:
        self.__own_alarm = tick

    def __begin_turn(self, percept: Percept) -> schema.Decision:
        self.__minds_action = schema.Action()
        decision = self.__think(self._for_the_mind(percept))
        if self._seated.decision.HasField("action"):  # From start().
            decision.ClearField("action")
        self._seated.adopt(decision)
        return decision

    async def __end_turn_after(self, reviewing: Awaitable[None]) -> None:
        await reviewing
        self.__end_turn()

    def __end_turn(self) -> None:
        self.__overrule_by(self._seated.decision)
        if self.mind._has_new_orders:
            self.__minds_alarm = self.tick + 1
        self.__set_earlier_alarm()

    def __overrule_by(self, decision: schema.Decision) -> None:
        if decision.HasField("action") and decision.action != self.__minds_action:
            self.mind.overrule()

    def __think(self, percept: schema.Percept) -> schema.Decision:
        seated = self._seated
        counters = abi.Counters(seated.random.state, seated.messages_sent, seated.notes_made)
        decision = self.mind._step_with(counters, self.tick, percept)
        seated.random.state = counters.random_state
        self.__minds_alarm = decision.wake_at or self.__minds_alarm
        if decision.HasField("action"):
            self.__minds_action.CopyFrom(decision.action)
        return decision

    def __set_earlier_alarm(self) -> None:
        turn = self._seated.decision
        due = [tick for tick in (self.__minds_alarm, self.__own_alarm) if tick > self.tick]
        earlier = min(due, default=0)
        turn.wake_at = earlier if earlier != self.__alarm_set else 0
        self.__alarm_set = earlier
