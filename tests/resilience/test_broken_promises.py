"""Each of the oracle's checks of what players are promised fails on a hub that breaks it."""

import asyncio
from contextlib import suppress
from dataclasses import replace as with_fields
from functools import partial
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from belote_hub.protocol.frames import VerdictFrame
from belote_hub.server.community.career import Career
from belote_hub.server.community.guests import Guests
from belote_hub.server.community.tokens import Tokens, hashed
from belote_hub.server.hub import profile_watch
from belote_hub.server.hub.lobby import Lobby
from belote_hub.server.hub.rooms import door
from belote_hub.server.hub.session import Session
from belote_hub.server.live.clocks import StoredTimes, wall_clock
from belote_hub.server.table import absence, agenda, latecomers, partners, policy, ranking, seating
from belote_hub.server.table import state as table_state
from belote_hub.server.table.changes import Clocked
from support.simulation import faults
from support.simulation import world as world_module
from support.simulation.evening import Plan, evening
from support.simulation.world import simulate


def always(owner, name, answer):
    return patch.object(owner, name, lambda *_, **__: answer)


def around(owner, name, wrapper):
    """`wrapper(real, ...)` takes the real function's place."""
    real = getattr(owner, name)
    return patch.object(owner, name, lambda *a, **keywords: wrapper(real, *a, **keywords))


def timings(**changed):
    return patch.object(world_module, "TIMINGS", with_fields(world_module.TIMINGS, **changed))


def trying(*, people=4, **chances):
    return Plan(chances, addresses=tuple(range(1, people + 1)))


def among_friends(*, people=4, **chances):
    return trying(people=people, **chances)._replace(visibility="private")


def alone(**chances):
    return Plan(chances, addresses=(1,), faults=(None,))


def through(fault, **more):
    return Plan({}, faults=(fault,), **more)


def ask_nobody(real, table, *rest):
    return real(replace(table, unasked=()), *rest)


def blame_everybody(opening, now):
    return replace(opening, ended=now, gone=tuple(opening.people))


def count_twice(real, career, game, seat):
    return real(real(career, game, seat), game, seat)


def count_a_void_game(real, career, game, seat):
    return replace(real(career, game, seat), played=career.played + 1)


def swap_unasked(table, player, other, presence):
    return partners.place(table, table.host, player, table.seat_of(other) or 0)


def always_ban(real, *arguments, ban, **keywords):
    return real(*arguments, ban=True, **keywords)


def end_any_stand_in(real, sitter, name, arrival):
    return real(replace(sitter, chosen=False), name, arrival)


def think_anew_after_a_pause(real, table, *rest):
    return real(replace(table, turn_began=table.since), *rest)


def seat_only_between_games(real, table):
    return None if table.phase == "playing" else real(table)


def keep_another_name(real, guests, player, name):
    return real(guests, player, "Somebody")


async def sign_out_at_once(tokens, token, *_):
    await tokens._end([hashed(token)], "signed_out")


async def do_nothing(*_, **__):
    pass


QUIET = Plan({}, faults=(None,))
UNRANKED_WITH_BOTS = trying(people=2, invite_a_latecomer=0.05)._replace(target=500)
BROKEN = {
    # Ranking.
    "no yes": (around(ranking, "why_unranked", ask_nobody), trying(change_terms_and_start=0.5)),
    "ranked clock": (
        patch.object(ranking, "MAX_CLOCK_AMONG_STRANGERS", 600),
        trying(set_a_long_clock=0.5),
    ),
    "protection": (
        patch.dict(policy.IN_RANKED_GAME, once_public=policy.POLICIES["once_public"]),
        trying(people=2, go_private_and_start=1, let_in_a_second_guest=0.03),
    ),
    "shared address": (always(ranking, "why_unrated", None), Plan({}, addresses=(1, 1, 1, 2))),
    "own addresses": (always(ranking, "why_unrated", "address"), QUIET),
    "as shown": (
        always(ranking, "admitting_unranks", True),
        among_friends(people=2, let_in_a_second_guest=0.2),
    ),
    "known cards": (always(ranking, "after_secret_shown", None), through(faults.restore_snapshot)),
    # Blame.
    "kept for a day": (timings(public_game_life=3600), through(faults.down_for_hours, target=1000)),
    "abandoned": (
        patch.object(ranking, "abandoned", blame_everybody),
        through(faults.down_for_days, addresses=(1, 2), target=1000),
    ),
    "blame": (always(ranking, "gone", (0, 1)), QUIET),
    "win": (always(ranking, "is_void", True), QUIET),
    "figures": (around(Career, "with_game", count_twice), QUIET),
    "void": (
        around(Career, "with_game", count_a_void_game),
        among_friends(people=3, let_in_a_second_guest=0.2)._replace(faults=(None,)),
    ),
    # Stalling.
    "bot stalled": (
        around(agenda, "_turn_due", think_anew_after_a_pause),
        among_friends(people=1, toggle_pause=0.3),
    ),
    "turn stalled": (
        always(absence, "resume", Clocked(paused=False, refreshed=False)),
        among_friends(people=1, toggle_pause=0.3)._replace(clock=5),
    ),
    "staller": (
        patch.object(table_state, "SHORT_CLOCK", 30),
        trying(people=1, stall_and_rejoin=0.5)._replace(clock=20),
    ),
    "deal stalled": (always(agenda, "_deal_due", None), QUIET),
    "slow answer": (timings(slow_promise_extra=0), trying(answer_on_a_slow_phone=1)),
    "wait over": (
        always(absence, "wait_is_over", False),
        among_friends(people=2, choose_a_stand_in_and_reload=0.05, wait_for_a_friend=1),
    ),
    # Seats.
    "seat lost": (timings(offline_grace=1), trying(reload_before_a_rematch=0.3)),
    "seat moved": (patch.object(partners, "ask_to_swap", swap_unasked), trying(ask_to_swap=0.3)),
    "ban": (around(seating, "unseat", always_ban), trying(unseat=0.5)),
    "listed": (patch.object(Lobby, "remember_seat", do_nothing), QUIET),
    "played by": (
        patch.object(table_state.Match, "lineup", property(lambda match: match.players[::-1])),
        QUIET,
    ),
    "rematch": (timings(rematch_grace=0), trying(reload_before_a_rematch=0.3)),
    "rematch stalled": (always(agenda, "_start_due", None), QUIET),
    "chosen stand-in": (
        around(seating, "_back", end_any_stand_in),
        among_friends(choose_a_stand_in_and_reload=0.1),
    ),
    "back": (
        patch.object(seating, "_back", lambda sitter, *_: sitter),
        among_friends(close_the_tab=0.02, call_a_stand_in_at_once=1),
    ),
    # Requests.
    "unheard": (always(agenda, "_new_host_due", ()), among_friends(go_as_a_latecomer_asks=0.2)),
    "withdrawn": (always(latecomers, "withdrawn", set()), trying(ask_and_vanish=0.1)),
    "asker is there": (
        always(latecomers, "withdrawn", set()),
        trying(people=2, ask_and_vanish=0.1),
    ),
    "queue": (always(latecomers, "seat_for_queue", None), UNRANKED_WITH_BOTS._replace(target=1)),
    "bot's seat": (
        around(latecomers, "seat_for_queue", seat_only_between_games),
        UNRANKED_WITH_BOTS,
    ),
    "verdict": (
        patch.object(door, "VerdictFrame", lambda room, _: VerdictFrame(room, True)),
        among_friends(people=2, let_in_a_second_guest=0.2),
    ),
    "old program": (
        patch.object(table_state.TableState, "rules", 1),
        QUIET._replace(game="contree"),
    ),
    # Identity.
    "token kept": (
        patch.object(Tokens, "note_use", sign_out_at_once),
        trying(people=1, close_the_tab=0.1),
    ),
    "token ended": (
        patch.object(Tokens, "sign_out", do_nothing),
        alone(add_a_phone=0.1, sign_out_the_others=0.1),
    ),
    "name kept": (around(Guests, "rename", keep_another_name), alone(rename=0.1)),
    "devices follow": (always(Session, "tell_profile", None), alone(rename=0.1)),
    "seats follow": (
        patch.object(profile_watch, "rename_at_tables", do_nothing),
        alone(rename=0.1),
    ),
}


async def until_found(check, plan, world):
    """The evening, cut short at the first finding of this check."""
    run, find = asyncio.current_task(), world.oracle.find

    def stop_at_check(kind, detail):
        find(kind, detail)
        if kind == check and not run.cancelling():
            run.cancel()

    world.oracle.find = stop_at_check
    with suppress(asyncio.CancelledError):
        await evening(world, plan)
        await asyncio.sleep(0)


def is_found(check, plan):
    runs = (simulate(seed, partial(until_found, check, plan)) for seed in range(20))
    return any(check in dict(oracle.findings) for oracle in runs)


@pytest.mark.parametrize("check", BROKEN)
def test_a_hub_that_breaks_a_promise_is_found_out(check):
    sabotage, plan = BROKEN[check]

    with sabotage:
        assert is_found(check, plan)


def test_a_hub_that_waits_by_the_wall_clock_is_found_out():
    plan = through(faults.step_clock_back, addresses=(1, 2), target=1000)
    latest = {}

    def wait_for_it_to_catch_up(real, times, stored):
        latest[times] = max(latest.get(times, 0), stored)
        return real(times, stored) + max(0, latest[times] - wall_clock())

    with around(StoredTimes, "monotonic", wait_for_it_to_catch_up):
        assert is_found("bot stalled", plan)
