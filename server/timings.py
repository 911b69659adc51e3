"""Every duration, in seconds, with its reason."""

from dataclasses import dataclass

HOUR = 3600.0
DAY = 24 * HOUR


@dataclass(frozen=True, slots=True, kw_only=True)
class Timings:
    # Pauses that let people follow the game. The hub's pace scales these.
    bot_pause: float = 0.9
    """The same for a forced card as for a choice, so that it gives away nothing of the hand."""
    trick_pause: float = 1.0
    """Added when a bot leads, so that the trick before, or a new hand, can be read."""
    score_pause: float = 15.0
    thrown_in_pause: float = 2.0

    # People.
    quick_wait: float = 8.0
    """For others to join a quick-play table, before bots fill it."""
    patient_wait: float = 120.0
    """In its place, each time that somebody offers to wait and all who sit there have."""
    invitation_life: float = 600.0
    """Long enough to finish a deal elsewhere, and short enough that the table is still there."""
    offline_grace: float = 45.0
    """At a table with a clock. Longer than a tunnel or a change of network."""
    rematch_grace: float = 45.0
    """How long the vote of somebody who is offline is awaited."""
    idle: float = 30.0
    """How long a friend keeps the table waiting before the others may call a stand-in."""
    host_grace: float = 60.0
    """Counted only while another player is there to take the role."""
    knock_grace: float = 10.0
    """In place of that while a knock waits for its answer. Long enough to reload the page."""
    promise_wait: float = 1.0
    nonce_wait: float = 2.0
    """Counted from the game's start, so it includes the wait for promises."""
    slow_promise_extra: float = 5.0
    slow_nonce_extra: float = 8.0
    """Added to those two while somebody who has yet to answer is connected."""

    # Contests.
    table_wait: float = 180.0
    """From the draw until stand-ins play for whoever has not come."""
    forfeit_wait: float = 600.0
    """From the draw until a pair that has not come forfeits."""
    organiser_wait: float = 600.0
    """With no organiser online for so long, any entrant may draw the next round."""
    organiser_grace: float = 10.0
    """Their absence is stored only after this, so that reloading the page writes nothing."""
    longest_pause: float = 2 * HOUR
    """Long enough for a dinner. Without a limit, a forgotten pause would stall the round."""
    bulletin_gap: float = 2.0
    """A follower is sent a contest's state at most this often: a large one is tens of KB."""
    correction_wait: float = DAY
    contest_life: float = 7 * DAY
    finished_contest_life: float = 90 * DAY

    # Connections.
    hello_wait: float = 10.0
    ping_after: float = 10.0
    silent_after: float = 25.0
    """Leaves a ping 15 s for its answer, and notices a dead peer within 30 s."""
    gather: float = 0.009
    """A busy hub serves requests in rounds this long. With a timer's error, it is under 10 ms."""

    # Hubs.
    heartbeat: float = 1.0
    lease: float = 8.0
    """A hub that has not renewed this is taken for dead, and its players for offline."""
    takeover: float = 2.0
    """How long other hubs leave a due bot or clock to the hub that wrote the last entry."""
    check: float = 2.0
    """How long a shared room may be quiet before its head is checked for a lost publish."""
    retry: float = 0.5
    resend_wait: float = 120.0
    """After a failover, how long a client may take to reconnect and send its move again."""
    news_gap: float = 0.5
    """Spectator counts are sent at most this often. Else n arrivals would cost n² frames."""

    # Rooms.
    private_life: float = 7 * DAY
    public_life: float = HOUR
    """How long a room is kept after its last use. Its table's policy says which applies."""
    public_game_life: float = DAY
    """For a public room with a game in play, so that the game outlasts a hub's outage."""
    renew: float = 30.0
    """How often a room in use renews its listing, and looks at its own expiry."""
