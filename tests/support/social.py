"""What a bare client has been shown of a chat, and of its friends."""


def said(wire):
    """The texts that it shows now, from its last `chat` on."""
    lines = []
    for frame in wire.frames:
        if "lines" in frame:
            lines = list(frame["lines"])
        elif frame["type"] == "line":
            lines.append(frame)
    return [line["text"] for line in lines]


def people(wire):
    return next(frame for frame in reversed(wire.frames) if "friends" in frame)


def names(wire, part):
    return [person["name"] for person in people(wire)[part]]


def online(wire):
    return [friend["name"] for friend in people(wire)["friends"] if friend["online"]]


async def befriend(one, other):
    """Both then follow their people, and see each other online."""
    for asker, asked in (one, other), (other, one):
        await asker.ok("people")
        await asker.ok("befriend", player=asked.player)
    for wire, friend in (one, other), (other, one):
        name = friend.greeting["name"]
        await wire.until(lambda wire=wire, name=name: name in online(wire))
