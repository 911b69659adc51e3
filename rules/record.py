"""The game record: a whole game as its options, decks and moves."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, cast, get_args

from belote_hub.rules.cards import Card
from belote_hub.rules.errors import IllegalMove, Malformed, quoted
from belote_hub.rules.game import Game, WhyStopped
from belote_hub.rules.notation import parse_deck, words
from belote_hub.rules.options import Options
from belote_hub.rules.seats import SEAT_NAMES, SEATS, Seat
from belote_hub.rules.signals import Signals

FORMAT = "belote-record"
VERSION = 1
MAX_BYTES = 1 << 20
"""The largest record that is read.

The longest game that a hub plays, 300 deals, takes less than a tenth of this.
"""
_SHEET_FIELDS = ("outcome", "capot", "cards", "declarations", "belote", "scored", "held", "totals")


def read_record(data: bytes | str) -> dict[str, Any]:
    """Read a saved record: JSON in UTF-8, UTF-16 or Windows-1252, with any byte-order mark."""
    if len(data) > MAX_BYTES:
        raise Malformed(f"the record is larger than {MAX_BYTES >> 20} MiB")
    try:
        text = data if isinstance(data, str) else _decoded(data)
        # Not strict: an editor may wrap a long line of moves, or put a tab in it.
        text = text.lstrip("\ufeff").replace("\xa0", " ")
        if not text.strip():
            raise ValueError("it is empty")
        if text.lstrip().startswith("```"):  # Copied from a chat or an issue.
            text = text.strip().strip("`").removeprefix("json")
        record = json.loads(text, strict=False, parse_float=_number)
    except RecursionError:
        raise Malformed("the record is nested too deeply") from None
    except ValueError as error:
        raise Malformed(f"the record is not JSON: {error}") from None
    if not isinstance(record, dict):
        raise Malformed("a record is a JSON object")
    return record


def _number(text: str) -> float:
    """Read a JSON number, taking 1.0 as 1: some languages write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _decoded(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        # Notepad's "ANSI". A wrong guess can only garble fields that are ignored, or be refused.
        return data.decode("cp1252", "replace")


def replay(record: Mapping[str, Any] | bytes | str) -> Game:
    """Play a record through the rules. Errors name the deal, the move and the rule broken."""
    if isinstance(record, bytes | str):
        record = read_record(record)
    game = _new_game(record)
    for number, deal in enumerate(_deals(record), 1):
        place = f"deal {number}"
        try:
            game = game.deal(_words_of(deal, "deck"))
            for count, move in enumerate(_words_of(deal, "moves"), 1):
                mover = "" if game.turn is None else f" by {SEAT_NAMES[game.turn]}"
                place = f"deal {number}, move {count} ({quoted(move)}{mover})"
                game = game.play(move)
        except IllegalMove as error:
            raise IllegalMove(error.rule, f"{place}: {error} (rule {error.rule})") from None
        except Malformed as error:
            raise Malformed(f"{place}: {error}") from None
    return game if record.get("stopped") is None else _stopped(game, record["stopped"])


def _stopped(game: Game, stop: object) -> Game:
    if not isinstance(stop, Mapping):
        raise Malformed(f'"stopped" must be an object, not {quoted(stop)}')
    why, winner = stop.get("why"), stop.get("winner")
    if why not in get_args(WhyStopped):
        raise Malformed(f'"why" must be conceded, organiser or forfeit, not {quoted(why)}')
    if winner is not None and (type(winner) is not int or winner not in (0, 1)):
        raise Malformed(f'a stopped game\'s "winner" must be 0, 1 or null, not {quoted(winner)}')
    if game.over:
        raise Malformed('the game was played to its end, so it cannot be "stopped"')
    return game.stop(cast(WhyStopped, why), winner)


def signals_of(record: Mapping[str, Any]) -> Signals:
    """The signals that a recorded game was played with. A record that names none had none."""
    signals = record.get("signals") or "none"
    if not isinstance(signals, str) or signals.strip().lower() not in get_args(Signals):
        raise Malformed(f'"signals" must be direct, indirect or none, not {quoted(signals)}')
    return cast(Signals, signals.strip().lower())


def dealt_only(record: Mapping[str, Any]) -> tuple[Options, Seat, list[tuple[Card, ...]]]:
    """A record's options, first dealer and decks, whatever its moves."""
    game, decks = _new_game(record), []
    for number, deal in enumerate(_deals(record), 1):
        try:
            decks.append(parse_deck(_words_of(deal, "deck")))
        except Malformed as error:
            raise Malformed(f"deal {number}: {error}") from None
    return game.options, game.first_dealer, decks


def _deals(record: Mapping[str, Any]) -> list[object]:
    deals = record.get("deals")
    if not isinstance(deals, list):
        raise Malformed('a record needs "deals", a list')
    return deals


def _new_game(record: Mapping[str, Any]) -> Game:
    if record.get("format") != FORMAT:
        raise Malformed(f'this is not a game record: its "format" must be "{FORMAT}"')
    version, options = record.get("version"), record.get("options", {})
    if type(version) is not int or version != VERSION:
        raise Malformed(f'"version" is {quoted(version)}; this program reads version {VERSION}')
    if not isinstance(options, dict):
        raise Malformed(f'"options" must be an object, not {quoted(options)}')
    dealer = record.get("first_dealer")
    if type(dealer) is not int or dealer not in SEATS:
        raise Malformed(f'"first_dealer" must be a seat from 0 to 3, not {quoted(dealer)}')
    return Game(Options.from_dict(options), dealer)


def _words_of(deal: object, name: str) -> list[str]:
    if not isinstance(deal, dict):
        raise Malformed('a deal is an object with "deck" and "moves"')
    value = deal.get(name)
    if isinstance(value, str):
        return words(value)
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        return value
    raise Malformed(f'"{name}" must be text with spaces between its items, not {quoted(value)}')


def build_record(
    options: Options, first_dealer: Seat, deals: Iterable[tuple[str, str]]
) -> dict[str, Any]:
    """A record from each deal's deck and moves, already joined by spaces."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "options": options.to_dict(),
        "first_dealer": first_dealer,
        "deals": [{"deck": deck, "moves": moves} for deck, moves in deals],
    }


def to_record(game: Game) -> dict[str, Any]:
    """The record that replays to this game, ready for `json.dump`."""
    deals = ((" ".join(deal.deck), " ".join(deal.moves)) for deal in game.deals)
    record = build_record(game.options, game.first_dealer, deals)
    return record | {"stopped": game.stopped._asdict()} if game.stopped else record


def score_sheet(game: Game) -> dict[str, Any]:
    """What `belote replay --json` prints."""

    def plain(value: object) -> object:
        return list(value) if isinstance(value, tuple) else value

    deals = [{name: plain(getattr(score, name)) for name in _SHEET_FIELDS} for score in game.scores]
    return {"deals": deals, "totals": list(game.totals), "winner": game.winner, "over": game.over}
