"""How a game stands, in words: whether it counts, who is awaited, who played it, and its check."""

from rich.text import Text

from belote_hub.cli.game_words import game_name
from belote_hub.cli.terminal import words
from belote_hub.client import Table, Verification
from belote_hub.rules.seats import SEATS, Seat, partner_of

_WHY_UNRANKED = {
    "rules": "only Coinche, Contrée and Belote to 1000 or 1500 count, without house rules",
    "bots": "not every bot is an expert",
    "coach": "the coach is on",
    "clock": "the clock is outside the ranked range",
    "offline": "a player is offline",
    "unasked": "not everybody agreed to the terms",
    "busy": "the expert bots were too busy",
    "hint": "a hint was taken",
    "undo": "a move was taken back",
    "newcomer": "a newcomer took a bot's seat",
    "secret": "the hub went back in time, and its cards are known",
    "day": "that day has closed",
    "contest": "it counts for its contest alone",
    "program": "a program has a seat",
}
_WHY_UNRATED = {
    "address": "two opponents share a network address",
    "offline": "a player was offline at the start",
}
_GAPS = {
    "slow": "a player's part in the shuffle was left out, as happens on a slow connection",
    "dropped": "the hub also shuffled for a game whose end you did not see",
}


def _because(reasons: dict[str, str], reason: str | None) -> str:
    return f": {reasons[reason]}." if reason in reasons else "."


def _names(table: Table, seats: list[Seat]) -> str:
    names = ["you" if seat == table.seat else words.name_of(table, seat) for seat in seats]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def ranking_word(table: Table) -> str:
    """Whether the game in play is ranked, or in a waiting room the next one."""
    if table.phase != "waiting":
        return "ranked" if table.snapshot["ranked"] else "unranked"
    if (outlook := table.next_game) is None:
        return ""
    return "ranked" if outlook["ranked"] else "unranked"


def ranking_line(table: Table) -> str | None:
    """Whether the game in play, or else the next, counts. None if the hub does not say."""
    snapshot, outlook = table.snapshot, table.next_game
    if table.phase == "playing":
        if not snapshot["ranked"]:
            return "This game is unranked" + _because(_WHY_UNRANKED, snapshot.get("unranked"))
        line = "This game is ranked."
        if unrated := snapshot.get("unrated"):
            line += " It changes no rating" + _because(_WHY_UNRATED, unrated)
        if table.seat in snapshot.get("spared", ()):
            line += " A loss will not count against you."
        return line
    if outlook is None:
        return None
    if outlook["reason"] == "unasked" and table.phase == "over":
        return "The next game will be ranked if everybody asks for it."
    if outlook["reason"] == "unasked" and outlook["unasked"]:
        line = f"The next game will be ranked with a yes from {_names(table, outlook['unasked'])}."
        return line + (" Type agree to give yours." if must_agree(table) else "")
    if outlook["ranked"]:
        return "The next game will be ranked."
    return "The next game would be unranked" + _because(_WHY_UNRANKED, outlook["reason"])


def must_agree(table: Table) -> bool:
    """Whether the next game is unranked for want of this player's yes."""
    outlook = table.next_game
    return bool(outlook and outlook["reason"] == "unasked" and table.seat in outlook["unasked"])


def terms_line(table: Table) -> str:
    """All that a yes agrees to."""
    settings = table.snapshot["settings"]
    levels = {settings["bots"][s] for s in SEATS if table.seats[s]["player"] is None}
    name = game_name(table.options) + (" ·" if table.options.deals else "")
    parts = [f"{name} {words.rules_line(table)}", settings["visibility"]]
    if levels:
        parts.append(f"{' and '.join(sorted(levels))} bots")
    if table.seat is not None and table.seats[partner := partner_of(table.seat)]["player"]:
        parts.append(f"your partner is {words.name_of(table, partner)}")
    return f"The terms are now: {' · '.join(parts)}."


def rematch_line(table: Table) -> str | None:
    """Who is awaited, once somebody has asked for a rematch."""
    asked = table.snapshot["rematch"]
    if table.phase != "over" or not asked:
        return None
    # A hub of the first release does not say who has left, and waits only for those present.
    awaited = [
        facts["seat"]
        for facts in table.snapshot["seats"]
        if facts["player"]
        and facts["seat"] not in asked
        and not facts.get("left", facts["stand_in"] or not facts["online"])
    ]
    return f"The rematch waits for {_names(table, awaited)}." if awaited else None


def swap_line(table: Table) -> str | None:
    """Somebody's wish to change seats with this player."""
    if (seat := asking_to_swap(table)) is None:
        return None
    name = words.name_of(table, seat)
    return f"{name} asks to change seats with you: type swap, or refuse."


def asking_to_swap(table: Table) -> Seat | None:
    seat_of = {facts["player"]: facts["seat"] for facts in table.seats if facts["player"]}
    for swap in table.snapshot.get("swaps", ()):
        if table.seat is not None and seat_of.get(swap["other"]) == table.seat:
            return seat_of.get(swap["player"])
    return None


def shuffling_line(table: Table) -> str | None:
    """What the first deal is waiting for, which can take some seconds."""
    if table.phase != "playing" or table.snapshot["deal"]:
        return None
    return "Shuffling… Every player takes part, so a slow connection can hold this up for 10 s."


def played_by_line(table: Table) -> Text:
    names = words.told_apart([facts["name"] for facts in table.played_by])
    first, second = (f"{names[t]} and {names[t + 2]}" for t in words.teams_in_order(table))
    return Text(f"Played by {first} against {second}.")


def verification_line(table: Table, found: Verification) -> Text:
    if found.status == "verified":
        return Text("Deals verified: you helped to shuffle, and nobody chose the cards.", "green")
    if found.status == "failed":
        return Text(f"The deals FAILED the check: {found.reason}.", "bold red")
    if table.snapshot["day"]:
        return Text("Once its day has closed, belote verify can check a Daily's record.", "dim")
    if found.gap == "absent":
        return Text("Only somebody who was seated for the shuffle can verify the deals.", "dim")
    return Text(f"Deals not verified: {_GAPS.get(found.gap or '', found.reason)}.", "yellow")


def conceding_line(table: Table) -> str | None:
    offers = table.snapshot.get("conceding", ())
    if table.seat in offers:
        return "You offer to concede. It takes your partner's yes; type continue to play on."
    if table.seat is not None and partner_of(table.seat) in offers:
        return "Your partner offers to concede: type concede to agree, or continue."
    return None


def signals_line(table: Table) -> str:
    asks = {"direct": "that suit", "indirect": "the other suit of its colour"}
    if (signals := table.snapshot["settings"].get("signals")) not in asks:
        return "This table plays without signals."
    return f"A first discard of a 7, 8 or 9 calls for {asks[signals]}."
