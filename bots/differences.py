"""What the search saw go better after one card than after another."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from belote_hub.bots.advice import Reason, in_ten
from belote_hub.bots.futures import Events, Future
from belote_hub.bots.memory import Memory
from belote_hub.rules import points
from belote_hub.rules.cards import Card
from belote_hub.rules.counting import LAST_TRICK
from belote_hub.rules.seats import team_of

_NOTICEABLE: Final = 0.03
"""A smaller change in a chance is not worth a sentence."""
_LIKELY: Final = 0.7
# Rough card points, which only rank one difference against another.
_A_TRICK: Final = 12
_A_LATER_TRICK: Final = 9
_A_RUFF: Final = 10
_A_CAPOT: Final = 45
_ANY_TRICK: Final = 3


class Difference(NamedTuple):
    weight: float
    """About how many card points it accounts for."""
    reason: Reason


class Comparison:
    def __init__(self, memory: Memory, after: Future, instead: Future) -> None:
        self._memory, self._after, self._instead = memory, after, instead
        self._card, self._other = after.card, instead.card

    def differences(self) -> list[Reason]:
        """The weightiest first."""
        found = (*self._in_this_trick(), *self._in_the_cards(), *self._in_later_tricks())
        telling = (each for each in found if each.weight > 0)
        return [each.reason for each in sorted(telling, key=lambda each: -each.weight)]

    def _gain(self, events: Events, others: Events) -> float:
        gain = self._after.gain(events, others)
        return gain if gain >= _NOTICEABLE else 0.0

    def _points(self, card: Card) -> int:
        return points(card, self._memory.trump)

    def _in_this_trick(self) -> Iterator[Difference]:
        memory, after, instead = self._memory, self._after, self._instead
        both: dict[str, str | int | float] = {"card": self._card, "other": self._other}
        wins, would = after.chance(after.wins_trick), instead.chance(instead.wins_trick)
        weight = _A_TRICK * self._gain(after.wins_trick, instead.wins_trick)
        if in_ten(wins) - in_ten(would) >= 2:
            odds = {"chances": in_ten(wins), "other_chances": in_ten(would)}
            yield Difference(weight, Reason("wins_more_often", both | odds))
        ruffed, helped = instead.ruff_now(*memory.opponents), after.ruff_now(memory.partner)
        # A ruff says why the trick is won more often, so it weighs a little more than that does.
        if self._gain(ruffed, after.ruff_now(*memory.opponents)) >= 0.15 and not memory.view.trick:
            risk = in_ten(instead.chance(ruffed))
            yield Difference(
                1.1 * weight, Reason("risks_ruff", {"other": self._other, "chances": risk})
            )
        if self._gain(helped, instead.ruff_now(memory.partner)) >= 0.15:
            hope = in_ten(after.chance(helped))
            yield Difference(1.2 * weight, Reason("partner_ruffs", {"chances": hope}))
        richer = self._points(self._card) - self._points(self._other)
        if min(wins, would) >= _LIKELY and memory.view.trick:
            yield Difference(richer / 2, Reason("gives_more", both))
        if max(wins, would) <= 1 - _LIKELY and memory.view.trick:
            yield Difference(-richer / 2, Reason("gives_less", both))

    def _in_the_cards(self) -> Iterator[Difference]:
        memory, after, instead = self._memory, self._after, self._instead
        for card in (*memory.view.hand, *memory.unseen):
            if self._points(card) < 10 and card not in (self._card, self._other):
                continue
            gain = self._gain(after.is_gathered(card), instead.is_gathered(card))
            if card == self._card:
                reason = Reason("save_now", {"card": card})
            elif card == self._other:
                reason = Reason("keep_safe", {"other": card})
            elif card in memory.view.hand:
                reason = Reason("protects", {"kept": card, "other": self._other})
            else:
                reason = Reason("catches", {"target": card, "other": self._other})
            yield Difference(gain * self._points(card), reason)
        gain = self._gain(after.wins_later(self._other), instead.wins_later(self._card))
        yield Difference(_A_LATER_TRICK * gain, Reason("keep_winner", {"other": self._other}))
        for card in memory.view.hand:
            if card not in (self._card, self._other):
                gain = self._gain(after.wins_later(card), instead.wins_later(card))
                reason = Reason("sets_up", {"kept": card, "other": self._other})
                yield Difference(_A_LATER_TRICK * gain * 0.8, reason)

    def _in_later_tricks(self) -> Iterator[Difference]:
        memory, after, instead = self._memory, self._after, self._instead
        other: dict[str, str | int | float] = {"other": self._other}
        suits, ours = [card[1] for card in memory.view.hand], (memory.seat, memory.partner)
        if suits.count(self._card[1]) == 1 < suits.count(self._other[1]):
            gain = self._gain(after.ruffs_later(memory.seat), instead.ruffs_later(memory.seat))
            weight = _A_RUFF * gain * 1.5 * (self._card[1] != memory.trump)
            yield Difference(weight, Reason("void_to_ruff", {"suit": self._card[1]}))
        gain = self._gain(after.ruffs_later(*ours), instead.ruffs_later(*ours))
        yield Difference(_A_RUFF * gain / 2, Reason("more_ruffs", other))
        theirs = memory.opponents
        gain = self._gain(instead.ruffs_later(*theirs), after.ruffs_later(*theirs))
        yield Difference(_A_RUFF * gain / 2, Reason("fewer_ruffs", other))
        gain = self._gain(after.wins_last_trick, instead.wins_last_trick)
        yield Difference(LAST_TRICK * gain, Reason("last_trick", other))
        gain = self._gain(after.tricks_won, instead.tricks_won)
        yield Difference(_ANY_TRICK * gain, Reason("more_tricks", other))
        teams, left = {team_of(trick.winner) for trick in memory.view.tricks}, len(suits)
        if teams <= {team_of(memory.seat)}:
            gain = self._gain(after.tricks_won == left, instead.tricks_won == left)
            yield Difference(_A_CAPOT * gain, Reason("for_capot", other))
        if team_of(memory.seat) not in teams:
            gain = self._gain(after.tricks_won > 0, instead.tricks_won > 0)
            yield Difference(_A_CAPOT * gain, Reason("against_capot", other))
