"""Who is served next, and at what strength, on a clock that only the test moves."""

from belote_hub.server.community.line import Line
from belote_hub.server.thinking.capacity import Capacity
from belote_hub.server.thinking.queue import Job, JobQueue, Kind


def add(queue, kind):
    queue.add(job := Job(kind, None))
    return job


async def test_a_ranked_move_goes_before_any_search_and_others_step_down_by_degrees(clock):
    queue, casual = JobQueue(1), []
    for wait in (0.3, 0.3, 0.1):
        casual.append(add(queue, Kind.CASUAL))
        await clock.advance(wait)
    ranked = add(queue, Kind.RANKED)
    assert [await queue.take() for _ in range(4)] == [casual[0], ranked, *casual[1:]]
    assert [job.strength for job in casual] == ["network", "fewer_worlds", "full"]
    late = add(queue, Kind.RANKED)
    await clock.advance(60)
    assert (await queue.take(), late.strength) == (late, "full")


async def test_a_backlog_of_unranked_moves_cannot_starve_a_ranked_one(clock):
    queue = JobQueue(1)
    for _ in range(50):
        add(queue, Kind.CASUAL)
    await clock.advance(1)
    ranked = add(queue, Kind.RANKED)
    assert ranked in [await queue.take() for _ in range(5)]


async def test_moves_without_end_leave_a_fifth_of_the_time_to_hints_and_reviews(clock):
    queue, spent = JobQueue(1), dict.fromkeys((Kind.RANKED, Kind.HINT, Kind.BACKGROUND), 0)
    for kind in spent:
        add(queue, kind)
    for _ in range(400):
        job = await queue.take()
        await clock.advance(0.03)
        queue.finished(job)
        spent[job.kind] += 1
        add(queue, job.kind)
    assert 65 <= spent[Kind.HINT] + spent[Kind.BACKGROUND] <= 80
    assert spent[Kind.HINT] > spent[Kind.BACKGROUND] >= 5


async def test_ranked_games_are_admitted_by_their_cost_and_forgotten_when_idle(clock):
    def fill(capacity, address=None):
        games = 0
        while capacity.has_room_for(address):
            capacity.note_game(f"{address} {(games := games + 1)}", address)
        return games

    one, slow = Capacity(1), Capacity(1)
    for _ in range(3000):
        slow.note_cost(0.012)
    assert (fill(one), fill(Capacity(2)), fill(slow)) == (106, 212, 53)
    await clock.advance(31)
    assert [fill(one, address) for address in ("a", "b", "c")] == [54, 52, 0]


async def test_a_line_is_served_in_order_and_moves_up_when_somebody_leaves():
    line = Line(1)
    with line.place() as first:
        assert [ahead async for ahead in line.until_served(first)] == []
        second, third = line.place(), line.place()
        second.__enter__()
        waiting = line.until_served(third.__enter__())
        assert await anext(waiting) == 2
        second.__exit__(None, None, None)
        assert await anext(waiting) == 1
    assert [ahead async for ahead in waiting] == []
