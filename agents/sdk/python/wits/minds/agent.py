"""An agent whose decisions start as the built-in mind's."""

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

    def review(self, percept: Percept, decision: schema.Decision) -> None:
        """Called once the mind has decided. `decision` is a copy, for reading.

        Messages and notes are added to the mind's. `act` takes the place of its action: the mind
        waits for the outcome, unless a lesson calls, and then takes up its task again.
        """

    @final
    def step(self, percept: Percept) -> None:
        turn = self._seated.decision
        decision = self.__think(percept)
        if turn.HasField("action"):  # From start().
            decision.ClearField("action")
        self._seated.adopt(decision)
        self.review(percept, decision)
        if turn.HasField("action") and turn.action != decision.action:
            self.mind.overrule()
        if self.mind._has_new_orders:
            self.__minds_alarm = self.tick + 1
        self.__set_earlier_alarm()

    def _catch_up(self, percept: Percept, decision: schema.Decision) -> None:
        """The mind learns only by thinking, so it thinks again, and is overruled as it was then."""
        thought = self.__think(percept)
        self._seated.adopt(thought)
        if decision.HasField("action") and decision.action != thought.action:
            self.mind.overrule()
        if decision.wake_at:
            self.__alarm_set = decision.wake_at
            if decision.wake_at != self.__minds_alarm:
                self.__own_alarm = decision.wake_at
        super()._catch_up(percept, decision)

    def wake_at(self, tick: int) -> None:
        self.__own_alarm = tick

    def __think(self, percept: Percept) -> schema.Decision:
        seated = self._seated
        counters = abi.Counters(seated.random.state, seated.messages_sent, seated.notes_made)
        decision = self.mind._step_with(counters, self.tick, percept.raw)
        seated.random.state = counters.random_state
        self.__minds_alarm = decision.wake_at or self.__minds_alarm
        return decision

    def __set_earlier_alarm(self) -> None:
        turn = self._seated.decision
        due = [tick for tick in (self.__minds_alarm, self.__own_alarm) if tick > self.tick]
        earlier = min(due, default=0)
        turn.wake_at = earlier if earlier != self.__alarm_set else 0
        self.__alarm_set = earlier
