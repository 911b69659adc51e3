"""One set of options for each game that is played, and for its house rules."""

from belote_hub.rules import Options
from belote_hub.rules.options import PRESETS

GAMES = {
    **PRESETS,
    "belote, all trumps": Options(no_and_all_trump=True),
    "coinche, all trumps": Options.preset("coinche", no_and_all_trump=True),
    "belote, house rules": Options(
        undertrump=False, tie="made", thrown_in="dealer_takes", capot=250, rounding=True
    ),
    "contree, house rules": Options.preset(
        "contree", scoring="bid_only", thrown_in="same_dealer", undertrump=True, deals=3
    ),
}
