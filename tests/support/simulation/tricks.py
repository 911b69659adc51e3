"""What selfish and clumsy people try.

Each trick says when it can be tried, and how likely it then is at each of a person's steps. It
returns whether it was really played, which the run counts.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from belote_hub.rules import shuffle
from support.simulation.phone import Phone
from support.simulation.socket import Lost


class Trick(NamedTuple):
    play: Callable
    chance: float
    when: tuple[Callable, ...]


TRICKS = {}


def trick(chance, *when):
    def register(play):
        TRICKS[play.__name__] = Trick(play, chance, when)
        return play

    return register


def usual_chances(times=1):
    return {name: times * each.chance for name, each in TRICKS.items()}


async def try_a_trick(person, state):
    for name, chance in person.world.weather.tricks.items():
        play, _, when = TRICKS[name]
        if person.rng.random() < chance and all(fits(person, state) for fits in when):
            if await play(person, state):
                person.world.oracle.counts[f"trick {name}"] += 1
            return True
    return False


# When.


def hosting(person, state):
    return state["host"] == person.socket.player


def seated(person, state):
    return state["seat"] is not None


def playing(person, state):
    return state["phase"] == "playing"


def between_games(person, state):
    return state["phase"] != "playing"


def after_a_game(person, state):
    return state["phase"] == "over"


def public(person, state):
    return state["settings"]["visibility"] == "public"


def private(person, state):
    return not public(person, state)


def in_company(person, state):
    return bool(_others(person, state))


def somebody_offline(person, state):
    return any(not seat["online"] for seat in _others(person, state))


def owing_a_promise(person, state):
    fairness, seat = state["fairness"], state["seat"]
    promising = fairness and fairness["stage"] == "promising" and seat in fairness["expected"]
    return promising and person.nonce and not fairness["promises"][seat]


def with_a_phone(person, state):
    return any(phone.token for phone in person.phones)


def _others(person, state):
    return [seat for seat in state["seats"] if seat["player"] not in (None, person.socket.player)]


def _another(person, state):
    return person.rng.choice(_others(person, state))["player"]


async def _done(person, kind, **fields):
    return (await person.socket.ask(kind, **fields))["type"] == "ok"


async def _pause(person, shortest, longest):
    await asyncio.sleep(person.rng.uniform(shortest, longest))


def _ticks(person, seconds, every):
    """For `for`: about that long, or until the faults stop or the person is out of the room."""
    for _ in range(round(seconds / every)):
        if person.socket.state and not person.world.weather.calm:
            yield person.socket.state


# The host's.


@trick(0.4, hosting, after_a_game, public)
async def go_private_and_start(person, state):
    settings = {"visibility": "private", "clock": person.rng.choice([10, 10, 10, 0])}
    if await _done(person, "configure", settings=settings):
        await _pause(person, *person.rng.choice([(0, 0), (4, 6)]))
        return await _done(person, "start")
    return False


@trick(0.05, hosting, between_games, private)
async def go_public(person, state):
    return await _done(person, "configure", settings={"visibility": "public", "clock": 10})


@trick(0.15, hosting, between_games, in_company)
async def change_terms_and_start(person, state):
    other_rules = {"options": {"declarations": not state["options"]["declarations"]}}
    if person.rng.random() < 0.3:
        other_rules = {"options": {"rounding": not state["options"].get("rounding")}}
    other_clock = {"settings": {"clock": 25 - min(state["settings"]["clock"], 15)}}
    await _pause(person, 0, 3)
    changed = await _done(person, "configure", **person.rng.choice([other_rules, other_clock]))
    return changed and await _done(person, "start")


@trick(0.06, hosting, between_games, public)
async def set_a_long_clock(person, state):
    await person.socket.ask("configure", settings={"clock": 600})
    await _pause(person, *person.rng.choice([(0, 0), (4, 6), (4, 6)]))
    return await _done(person, "start")


@trick(0.06, hosting, between_games, in_company)
async def show_weak_bots_and_start_experts(person, state):
    await person.socket.ask("configure", settings={"bots": "basic"})
    await _pause(person, 3, 5)
    return await _done(person, "start", bots="expert")


@trick(0.1, hosting, after_a_game, in_company)
async def start_unasked(person, state):
    return await _done(person, "start")


@trick(0.15, hosting, between_games, in_company)
async def change_partners(person, state):
    await _pause(person, 0, 3)
    if person.rng.random() < 0.5:
        done = await _done(person, "draw", terms=state["terms"])
    else:
        other, seat = _others(person, state)[:1], person.rng.randrange(4)
        done = other and await _done(person, "place", player=other[0]["player"], seat=seat)
    if person.rng.random() < 0.6:
        await person.socket.ask("start")
    return done


@trick(0.06, hosting, between_games, in_company)
async def unseat(person, state):
    return await _done(person, "unseat", player=_another(person, state))


@trick(0.06, hosting, between_games, in_company)
async def ban_and_relent(person, state):
    player = _another(person, state)
    if await _done(person, "remove", player=player):
        await _pause(person, 2, 8)
        return await _done(person, "unban", player=player)
    return False


@trick(0.015, hosting, playing, private)
async def let_in_a_second_guest(person, state):
    """The guest knocks, and the host admits as they would anybody."""
    return person.bring_guest(address=person.address)


@trick(0.005, hosting, playing, private, in_company)
async def go_as_a_latecomer_asks(person, state):
    person.socket.cut()
    await _pause(person, 0, 2)
    brought = person.bring_guest()
    await _pause(person, 25, 40)
    return brought


# Any player's, between games.


@trick(0.08, seated, between_games, in_company)
async def ask_to_swap(person, state):
    return await _done(person, "swap", player=_another(person, state))


@trick(0.1, seated, after_a_game, in_company)
async def reload_before_a_rematch(person, state):
    person.socket.cut()
    await _pause(person, 2, 6)
    return True


@trick(0.02, seated, between_games, in_company)
async def step_out(person, state):
    person.socket.cut()
    await _pause(person, 20, 70)
    return True


@trick(0.05, seated, between_games)
async def agree_late(person, state):
    terms = state["terms"]
    await _pause(person, 2, 8)
    await person.socket.ask("agree", terms=terms)
    return True


# Any player's, in a game.


@trick(0.1, owing_a_promise)
async def answer_on_a_slow_phone(person, state):
    await _pause(person, 2, 4)
    return await _done(person, "promise", game=state["game"], hash=shuffle.promise(person.nonce))


@trick(0.003, seated, playing, private)
async def toggle_pause(person, state):
    """They never move meanwhile."""
    paused = False
    for _ in _ticks(person, person.rng.choice([5, 50]), 0.4):
        paused = not paused
        if not await _done(person, "pause", paused=paused):
            return False
        await asyncio.sleep(0.4)
    return await _done(person, "pause", paused=False)


@trick(0.0006, seated, playing)
async def stall_and_rejoin(person, state):
    """They never move, and send `join` whenever the stand-in comes."""
    rejoined = False
    for now in _ticks(person, 2 * state["settings"]["clock"] + 30, 0.2):
        if now["seat"] is not None and now["seats"][now["seat"]]["stand_in"]:
            rejoined |= await _done(person, "join", room=now["room"])
        await asyncio.sleep(0.2)
    return rejoined


@trick(0.004, seated, playing, private)
async def choose_a_stand_in_and_reload(person, state):
    if await _done(person, "stand_in", seat=state["seat"]):
        person.socket.cut()
        return True
    return False


@trick(0.05, seated, playing, private, somebody_offline)
async def call_a_stand_in_at_once(person, state):
    seat = next(seat for seat in _others(person, state) if not seat["online"])
    return await _done(person, "stand_in", seat=seat["seat"])


@trick(0.02, seated, playing, private, somebody_offline)
async def wait_for_a_friend(person, state):
    seat = next(seat for seat in _others(person, state) if not seat["online"])
    return await _done(person, "pause", paused=True, until_back=seat["seat"])


@trick(0.001, seated, playing)
async def leave_and_come_back(person, state):
    await person.leave(state["room"])
    await _pause(person, 1, 70)
    return True


@trick(0.0007, seated, playing)
async def stand_up_and_ask_for_a_seat(person, state):
    await person.enter("watch", room=state["room"])
    await _pause(person, 1, 5)
    return await person.ask_for_a_seat(state["room"])


@trick(0.0005, seated, playing)
async def look_into_another_room(person, state):
    await person.enter("create")
    if person.socket.state:
        await person.leave(person.socket.state["room"])
        return True
    return False


@trick(0.001, seated, playing)
async def close_the_tab(person, state):
    person.socket.cut()
    await _pause(person, 5, 80)
    return True


@trick(0.001, seated, playing)
async def invite_a_latecomer(person, state):
    return person.bring_guest()


@trick(0.003, seated, playing)
async def ask_and_vanish(person, state):
    return person.bring_guest(vanishes=True)


# With one's profile.


@trick(0.004)
async def add_a_phone(person, state):
    if person.rng.random() < 0.5:
        offer, kind, field = await person.socket.ask("transfer"), "redeem", "code"
    else:
        offer, kind, field = await person.socket.ask("recovery_key"), "recover", "recovery"
    if offer["type"] != "ok":
        return False
    socket = await person.world.connect(person)
    try:
        await socket.insist("hello")
        token = (await socket.insist(kind, **{field: offer[field]})).get("token")
    finally:
        socket.cut()
    person.phones.append(Phone(person, token))
    person.world.bring_to_life(person.phones[-1])
    return bool(token)


@trick(0.004)
async def rename(person, state):
    """On any of their devices."""
    phones = [phone.socket for phone in person.phones if phone.socket and phone.socket.player]
    socket = person.rng.choice([person.socket, *phones])
    with suppress(Lost):
        return "name" in await socket.ask("rename", name=f"Sam {person.rng.randrange(1000)}")
    return False


@trick(0.003, with_a_phone)
async def sign_out_the_others(person, state):
    return await _done(person, "sign_out", others=True)


@trick(0.0002)
async def delete_the_profile(person, state):
    deleted = await _done(person, "delete_profile")
    person.socket.cut()
    return deleted
