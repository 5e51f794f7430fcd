"""Where capacity stops each claim on its course (steps 4 to 6 of the rule).

Stepping through every event would take a capacity test for each. Instead we look ahead: suppose that
all claims run on, and ask the network for the bottleneck. Claims with a way out of it are safe that
far. For those confined to it, a sum tells the first moment at which they outgrow it. If no smaller
bottleneck inside it binds sooner, then at that moment either a minimum is turned away or the pools
are full and all those claims stop. Neither is ever undone.
"""

from bisect import bisect_left

import numpy as np

from .network import Integers, Network, PoolSets, confined_to, members, totals
from .timeline import Courses, Moment, Timeline


class Filling:
    def __init__(
        self, timeline: Timeline, accepts: PoolSets, first_choice: Integers, capacity: list[int]
    ) -> None:
        self.timeline = timeline
        self.accepts = accepts
        self.capacity = capacity
        lists, example, self.group = np.unique(accepts, return_index=True, return_inverse=True)
        self.network = Network(capacity, lists, first_choice[example])
        self.everyone = np.arange(len(accepts))
        self.running = np.ones(len(accepts), bool)
        # For claims that no longer run: what they hold, and when their pools filled.
        self.held = np.zeros(len(accepts), np.int64)
        self.stop_level = np.zeros(len(accepts))
        self.had_started = np.zeros(len(accepts), bool)

    def shortfall(self) -> tuple[list[int], int]:
        """The pools that cannot hold even the floors, and by how much."""
        pools = list(members(self._bottleneck(self.everyone, Moment(0, 0.0))))
        return pools, -int(self.network.room[pools].sum())

    def run(self) -> None:
        self._advance(self.everyone, self.timeline.end)
        self.held = self._held_at(self.everyone, self.timeline.end)

    def _advance(self, claims: Integers, until: Moment) -> bool:
        """Apply the rule to these claims up to a moment. Return whether it held any of them back."""
        held_back = False
        while pools := self._bottleneck(claims, until):
            confined = claims[confined_to(pools, self.accepts[claims])]
            self._keep_within(sum(self.capacity[pool] for pool in members(pools)), confined, until)
            held_back = True
        return held_back

    def _keep_within(self, capacity: int, claims: Integers, until: Moment) -> None:
        """Hold back the claims confined to a bottleneck until their sum fits its capacity."""
        while True:
            running = claims[self.running[claims]]
            courses = self.timeline.courses[running]
            room = capacity - int(self.held[claims].sum())
            if courses.held_at(until).sum() <= room:
                return
            moment, is_join = self._last_fit(courses, room, until)
            if self._advance(claims, moment):
                continue  # A smaller bottleneck came first, which leaves more room in this one.
            held = courses.held_at(moment)
            started = courses.start < moment.events
            if is_join:
                # Room only shrinks, so any later minimum that is too large now will be so in its turn.
                too_large = self.timeline.joins[running] & ~started & (courses.least > room - held.sum())
                self.running[running[too_large]] = False
            else:
                self.running[running] = False
                self.held[running] = held
                self.stop_level[running] = moment.level
                self.had_started[running] = started

    def _last_fit(self, courses: Courses, room: int, until: Moment) -> tuple[Moment, bool]:
        """The last moment at which these claims fit in `room`, and whether a join is what ends it."""
        timeline = self.timeline

        def overflows(moment: Moment) -> bool:
            return bool(courses.held_at(moment).sum() > room)

        event = bisect_left(range(until.events), True, key=lambda event: overflows(timeline.after(event)))
        latest = timeline.before(event) if event < until.events else until
        if not overflows(latest):
            return latest, timeline.is_join(event)

        # The room runs out between two events, where the sum is a straight line in the level.
        earliest = timeline.after(event - 1)
        rising = (courses.start < event) & (courses.finish >= event)
        level = (room - courses.held_at(latest)[~rising].sum()) / courses.slope[rising].sum()
        moment = Moment(event, min(max(level, earliest.level), latest.level))
        return (earliest if overflows(moment) else moment), False

    def _held_at(self, claims: Integers, moment: Moment) -> Integers:
        return np.where(
            self.running[claims], self.timeline.courses[claims].held_at(moment), self.held[claims]
        )

    def _bottleneck(self, claims: Integers, moment: Moment) -> int:
        """Test these claims, which are whole groups. The network keeps all others where they fit."""
        count = len(self.network.demand)
        demand = totals(self._held_at(claims, moment), self.group[claims], count)
        groups = np.flatnonzero(np.bincount(self.group[claims], minlength=count))
        self.network.set_demand(groups, demand[groups])
        return self.network.relieve()
