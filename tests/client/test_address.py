import pytest

from belote_hub.client.address import parse_address
from belote_hub.server.hub.config import Config
from belote_hub.server.net.serving import Server


@pytest.mark.parametrize(
    ("text", "url", "room"),
    [
        ("localhost", "ws://localhost:8765/ws", None),
        (" Den.local\n", "ws://den.local:8765/ws", None),
        ("192.0.2.7", "ws://192.0.2.7:8765/ws", None),
        ("192.0.2.7:80", "ws://192.0.2.7/ws", None),
        ("::1", "ws://[::1]:8765/ws", None),
        ("[::1]:9000", "ws://[::1]:9000/ws", None),
        ("belote.example", "wss://belote.example/ws", None),
        ("belote.example:443", "wss://belote.example/ws", None),
        ("belote.example:8765", "ws://belote.example:8765/ws", None),
        ("HTTP://belote.example", "ws://belote.example/ws", None),
        ("wss://belote.example/ws", "wss://belote.example/ws", None),
        ("ws://belote.example:81/cards/ws/", "ws://belote.example:81/cards/ws", None),
        ("https://belote.example/cards/index.html", "wss://belote.example/cards/ws", None),
        ("<https://belote.example/cards/#room=k7m-q2x>", "wss://belote.example/cards/ws", "K7MQ2X"),
        ("localhost:9000/?from=chat#room=K7MQ2X.", "ws://localhost:9000/ws", "K7MQ2X"),
    ],
)
def test_addresses_as_people_paste_them(text, url, room):
    address = parse_address(text)
    assert (address.url, address.room) == (url, room)
    assert parse_address(address.site).url == url


@pytest.mark.parametrize(
    "text", ["", "a b", "host:port", "host:99999", "redis://host", "http://", "[::1", "a..b"]
)
def test_what_is_no_address_says_so(text):
    with pytest.raises(ValueError, match="is not a hub's address"):
        parse_address(text)


def test_an_address_without_a_port_leads_to_a_hub_started_without_one():
    unconfigured = Config(store="sqlite:///hub.db")
    assert parse_address(unconfigured.host).url == Server(None, "127.0.0.1", unconfigured.port).url
