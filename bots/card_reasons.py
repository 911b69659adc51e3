"""The coach's reasons for one card rather than another. A reason is untrue of that other card."""

from collections.abc import Iterator, Mapping
from typing import Final

from belote_hub.bots import calls
from belote_hub.bots.advice import Reason
from belote_hub.bots.card_facts import card_facts
from belote_hub.bots.differences import Comparison
from belote_hub.bots.engine.stakes import near_the_end
from belote_hub.bots.estimates import Estimate, are_equal, stakes_of
from belote_hub.bots.futures import Future
from belote_hub.bots.inference import Sample
from belote_hub.bots.memory import Memory
from belote_hub.rules import points
from belote_hub.rules.cards import Card, Move

_ABOUT_CALLS: Final = ("partner_called", "call_for", "no_false_call")
_BETTER_ODDS: Final = 0.01
_MUCH_BETTER_ODDS: Final = 0.1


class CardReasons:
    def __init__(
        self, memory: Memory, card: Card, estimates: Mapping[Move, Estimate], worlds: Sample
    ) -> None:
        self._memory, self._card, self._estimates = memory, card, estimates
        futures = {each: Future(memory, worlds, each) for each in memory.legal}
        self._after = futures.pop(card)
        others = sorted(futures, key=lambda other: -estimates[other].margin)
        self.against = {other: tuple(self._against(futures[other])) for other in others}
        """For each other legal card, the best of them first: why not that one."""

    def leading(self) -> tuple[Reason, ...]:
        """Why this card and not the runner-up; if that is as good, also what speaks for both."""
        if not self.against:
            return (Reason("only_card", {}),)
        (runner_up, reasons), *rest = self.against.items()
        if self._is_equal(runner_up):
            worse = next((why for other, why in rest if not self._is_equal(other)), ())
            # Odds against a third card would only confuse.
            plain = (r for r in worse[:1] if "other" not in r.params or r.code.startswith("keep"))
            reasons += tuple(reason for reason in plain if reason not in reasons)
        if (wanted := calls.suit_wanted(self._memory)) is None:
            return reasons
        if self._card[1] == wanted:
            answer = Reason("partner_called", {"suit": wanted})
            return reasons if answer in reasons else (reasons[0], answer, *reasons[1:])
        if any(other[1] == wanted for other in self.against):
            return reasons[0], Reason("call_costs", {"suit": wanted}), *reasons[1:]
        return reasons

    def _is_equal(self, other: Card) -> bool:
        return are_equal(self._estimates[self._card], self._estimates[other])

    def _against(self, instead: Future) -> list[Reason]:
        card, other = self._card, instead.card
        facts = list(self._facts(instead))
        signals = [fact for fact in facts if fact.code in _ABOUT_CALLS][:1]
        if self._is_equal(other):
            return [*signals, Reason("equal", {"other": other})]
        ours, theirs = self._estimates[card], self._estimates[other]
        if ours.margin < theirs.margin:
            # It was chosen for a call, or for the game's sake, though the deal's score suffers.
            if signals and signals[0].code == "partner_called":
                return [*signals, Reason("trusts_call", {"other": other})]
            return signals or [Reason("for_the_game", {})]
        seen = Comparison(self._memory, self._after, instead).differences()
        certain = [fact for fact in facts if fact.code not in _ABOUT_CALLS][:1]
        odds = (ours.made - theirs.made) * (1 if self._memory.we_took else -1)
        contract = Reason("to_make" if self._memory.we_took else "to_defeat", {"other": other})
        reasons = [*signals, *(certain or seen[:1])]
        if odds >= (_MUCH_BETTER_ODDS if reasons else _BETTER_ODDS):
            reasons.append(contract)
        if not reasons and near_the_end(stakes_of(self._memory.view)):
            reasons.append(Reason("for_the_game", {}))
        return reasons or [Reason("more_points", {"other": other})]

    def _facts(self, instead: Future) -> Iterator[Reason]:
        """Those that hold of this card alone, and that the search bears out."""
        memory, other = self._memory, instead.card
        shared = {(fact.code, fact.params.get("suit")) for fact in card_facts(memory, other)}
        for fact in card_facts(memory, self._card):
            if (fact.code, fact.params.get("suit")) not in shared and self._matters(fact, instead):
                yield fact
        is_false = calls.truth_of_call(memory, other) < 0 <= calls.truth_of_call(memory, self._card)
        if is_false and (suit := calls.call_made(memory, other)):
            yield Reason("no_false_call", {"other": other, "suit": suit})

    def _matters(self, fact: Reason, instead: Future) -> bool:
        after, memory = self._after, self._memory
        match fact.code:
            case "cash_master" | "win_trick":
                return after.gain(after.wins_trick, instead.wins_trick) >= 0.1
            case "partner_can_ruff":
                return after.chance(after.ruff_now(memory.partner)) >= 0.3
            case "force_taker":
                return after.chance(after.ruff_now(*memory.opponents)) >= 0.3
            case "feed_partner":
                return after.chance(after.wins_trick) >= 0.5
            case "lead_low":
                return points(instead.card, memory.trump) >= 10
        return True
