from belote_hub.rules import Options


async def next_event(client, kind, wanted=lambda event: True):
    async for event in client.events():
        if event["event"] == kind and wanted(event):
            return event
    raise AssertionError(f"no {kind} event")


async def test_chat_and_friends_are_followed_again_after_a_lost_connection(hub, meddler, client):
    ana, bo = await client(meddler.url, name="Ana", codec="json"), await client(hub.url, name="Bo")
    await bo.join((await ana.create()).room)
    assert (await ana.chat(), (await ana.people())["friends"]) == ([], [])
    meddler.cut()
    await bo.say("While you were away")
    await next_event(ana, "reconnected")
    await ana.ping()
    await bo.say("Back?")
    await next_event(ana, "line", lambda line: line["text"] == "Back?")
    await bo.befriend(ana.player)
    await next_event(ana, "people", lambda people: people["asking"])
    assert [line["text"] for line in await ana.chat()] == ["While you were away", "Back?"]


async def test_two_friends_queue_for_coinche_as_partners_and_wait_for_people(hub, client):
    ana, bo, coinche = await client(hub.url), await client(hub.url), Options.preset("coinche")
    for one, other in (ana, bo), (bo, ana):
        await one.people()
        await one.befriend(other.player)
    await ana.people()
    await ana.invite_friend(bo.player, quick=coinche)
    [invitation] = (await bo.people())["invitations"]
    await bo.quick(invitation["quick"], partner=ana.player)
    [answer] = (await ana.people())["invitations"]
    table = await ana.join(answer["room"])
    await ana.dismiss_invitation(bo.player)
    await ana.wait_longer()
    assert (table.options, table.snapshot["patient"], bo.table.seat) == (coinche, [2], 0)
    await ana.choose_face(4)
    assert await bo.faces([ana.player]) == {ana.player: 4}
    assert (await bo.figures(ana.player))["played"] == len(await bo.met()) == 0
