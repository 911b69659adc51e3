async def test_any_finished_deal_is_shown_as_it_was_seen_and_no_other(company):
    [ana], sam = await company.table(1, target=5000), await company.guest()
    assert await sam.error("look_back", number=1) == "not_seated"
    await ana.play(stop=lambda state: ana.my_turn and any(r["trump"] for r in state["sheet"]))
    await company.ok(sam, "watch", room=ana.room)
    row = next(row for row in ana.state["sheet"] if row["trump"])
    seen = [{"event": "trick", **trick} for trick in ana.events("trick")[:8]]
    for wire in ana, sam:
        deal = (await wire.ok("look_back", number=row["number"]))["deal"]
        assert [{"event": "trick", **trick} for trick in deal["tricks"]] == seen
        assert (deal["taker"], deal["trump"]) == (row["taker"], row["trump"])
        for number in wire.state["deal"]["number"], 0, -1:
            assert await wire.error("look_back", number=number) == "not_allowed"
