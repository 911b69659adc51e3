"""The score, the proof and the review, under all the options."""

import random
import re
from typing import get_args

import msgspec
import pytest
from playwright.async_api import expect

from belote_hub.rules import DECK, Options, shuffle
from belote_hub.rules.counting import Item, Why
from belote_hub.rules.deal import cards_dealt
from belote_hub.server.table.deal_facts import sheet_row
from belote_hub.server.table.state import Played, ScoreRow
from support.browser_auction import Foursome
from support.records import positions, random_options

pytestmark = pytest.mark.asyncio(loop_scope="session")

SECRET, SEATS = "5e" * 32, ["ana", "bot", "bot", "bot"]
ROWS = """args.map((row) => [...m.scoreTable({seat: 0}, row).tBodies[0].rows].map(
    (line) => [...line.cells].map((cell) => cell.textContent)))"""


def rows_of(game):
    """The sheet as the hub sends it."""
    for deal, score in zip(game.deals, game.scores, strict=True):
        moves = " ".join([*deal.bids, *(card for trick in deal.tricks for card in trick.cards)])
        played = Played(1, deal.dealer, "", moves, ScoreRow(*score))
        yield msgspec.to_builtins(sheet_row(game.options, played))


def rows_of_every_kind():
    """From random games, until every reason and every line has come up."""
    rows, missing = {}, {*get_args(Why), *get_args(Item)}
    for seed in range(2000):
        *_, game = positions(seed)
        for row in rows_of(game):
            kind = (row["why"], *(line["item"] for line in row["lines"]))
            if row["why"]:
                rows[kind] = row
                missing -= set(kind)
        if not missing:
            return list(rows.values())
    pytest.fail(f"no game had {missing}")


def figure(cell):
    return int(re.sub("[^-0-9]", "", cell.replace("−", "-")) or 0)


async def test_every_score_adds_up_and_has_its_reason(call):
    rows = rows_of_every_kind()
    for row, table in zip(rows, await call("table/score.js", ROWS, *rows), strict=True):
        *parts, deal, _ = ([figure(cell) for cell in cells] for _, *cells in table)
        assert [sum(column) for column in zip(*parts, strict=True)] == deal == list(row["scored"])
        assert not {label for label, *_ in table} & set(get_args(Item))
    reasons = await call("table/verdict.js", "args.map((row) => m.explanation(row))", *rows)
    for row, reason in zip(rows, reasons, strict=True):
        team = row["taker"] % 2
        count = sum(row[part][team] for part in ("cards", "declarations", "belote"))
        said = str(count) if row["capot"] is None and row.get("value") != 250 else "eight tricks"
        assert said in reason
        if row["why"] in ("reached", "short"):
            assert f"needed {row['value']} " in reason


async def test_equal_totals_are_a_draw(call):
    ends = [{"winner": None, "totals": totals} for totals in ([81, 81], [0, 0], [90, 72])]
    nobody = "The game ended with no winner"
    outcomes = await call("table/verdict.js", "args.map(m.gameOutcome)", *ends)
    assert outcomes == ["A draw", nobody, nobody]


async def test_commitments_and_hands_are_the_hubs(call):
    every = [random_options(random.Random(seed)) for seed in range(60)]
    sealed = [shuffle.commitment("game", options, SEATS, SECRET) for options in every]
    seal = "args[0].map((options) => m.commitment('game', options, args[1], args[2]))"
    for spelled in ([o.to_dict() for o in every], [o.to_dict(every=True) for o in every]):
        assert await call("fair/shuffle.js", seal, spelled, SEATS, SECRET) == sealed
    for dealer in range(4):
        _, hands = cards_dealt(Options.preset("coinche"), DECK, dealer, None)
        dealt = await call("fair/shuffle.js", "m.dealtHands(...args)", DECK, dealer, None, True)
        assert list(map(sorted, dealt)) == list(map(sorted, hands))


async def test_a_game_with_the_same_dealer_is_verified_and_reviewed(hub, visit, cleanup):
    me = await visit(None)
    table = await Foursome.open(hub, me, "contree", deals=1, thrown_in="same_dealer")
    cleanup.push_async_callback(table.close)
    await table.say(*["pass"] * 4)
    await table.say("bid:80:S", "bid:90:H", "pass", "pass", "pass")
    await table.play(until=".fairness")
    await expect(me(".fairness")).to_have_text("Deals verified")

    # The next game's options are not those that this one was played by, or that its proof seals.
    await table.others[0].ok("configure", options={"deals": 2, "variant": "classic"})
    latecomer = await visit(f"{hub.http_url}#watch={table.room}")
    await expect(latecomer(".fairness")).to_have_text("Not checked here")
    for person in (me, latecomer):
        await expect(person(".rematch-terms")).to_contain_text("Belote")
        await expect(person(".bar .tags")).to_contain_text("Contrée")

    await me.page.goto(f"{hub.http_url}#review={table.state['game']}&deal=2&move=2")
    await expect(me(".fairness")).to_have_text("Deals verified")
    await expect(me(".caption")).to_contain_text("90 in hearts")
    await expect(me(".open-trick .said")).to_have_text(["80", "90"])
    await expect(me(".open-hand .card")).to_have_count(32)
    await expect(me(".overview")).to_contain_text("Contrée")

    # Had the first deal been played, another seat would have dealt the second.
    await me.page.evaluate(
        """(key) => {
          const note = JSON.parse(localStorage[key]);
          for (const seen of note.sights) seen.thrownIn = 0;
          localStorage[key] = JSON.stringify(note);
        }""",
        f"belote.1.seen-{table.state['game']}",
    )
    await me.page.reload()
    await expect(me(".fairness")).to_have_text("Deal check failed")
