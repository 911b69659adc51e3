"""Plays worlds out and keeps what became of every card, for the coach to compare two moves."""

from typing import Final

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import Numbers, count, lowest, suit_of, trumps_of
from belote_hub.bots.engine.compiler import compiled, inlined
from belote_hub.bots.engine.policy import NETWORK, Network, rate_cards

PLAYER, WINNER, TRICK, RUFFS = range(4)
"""What is kept of a card: who played it, who won its trick, how many tricks came after that one,
and whether it was a trump on another suit's trick."""
FACTS: Final = 4


@inlined
def _play(state: Numbers, card: int, fates: Numbers) -> None:
    place, seat = state[st.PLACE], state[st.TURN]
    table, later = state[st.TABLE] | card << 5 * place, count(state[st.HAND + seat]) - 1
    trumps = trumps_of(state[st.KIND])
    st.play(state, card)
    if place == 3:
        for n in range(4):
            played = table >> 5 * n & 31
            fates[played, PLAYER], fates[played, WINNER] = seat + 1 + n & 3, state[st.TURN]
            fates[played, TRICK] = later
            fates[played, RUFFS] = suit_of(played) == trumps and suit_of(table & 31) != trumps


@compiled(f"void({NETWORK}, int64[:, ::1], int64, int64[::1], int64[:, :, ::1])")
def trace(network: Network, states: Numbers, first: int, trial: Numbers, fates: Numbers) -> None:
    """Fill in `fates[world, card]` when `first` is played and every seat plays on by instinct.

    The cards of finished tricks are left as they were.
    """
    for n in range(len(states)):
        st.copy(states[n], trial)
        cards = 1 << first
        while cards:
            card = rate_cards(network, trial, cards) if cards & cards - 1 else lowest(cards)
            _play(trial, card, fates[n])
            cards = st.moves(trial)
