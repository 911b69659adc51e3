import pytest
from hypothesis import given
from hypothesis import strategies as st

from belote_hub.protocol.codes import new_code, parse_code
from belote_hub.protocol.names import clean_name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Zoë \t\n Çağla ", "Zoë Çağla"),
        ("Zoe\u0308", "Zoë"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("山田 太郎", "山田 太郎"),
        ("क्षत्रिय", "क्षत्रिय"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("<img onerror=x>", "<img onerror=x>"),
        ("a\u202eb\u2066c\u200fd", "abcd"),
        ("a\x1b[31m\x00\x7f\x9bb", "a[31mb"),
        ("a\u2028b", "a b"),
        ("x" + "\u0301" * 50, "x" + "\u0301" * 3),
        ("x" * 10_000, "x" * 24),
        ("\u200d\u3164 \u0301", ""),
        ("\u200d\u200cAna \u200d", "Ana"),
        ("x" + "\u0301\u0302\u200d" * 20, "x\u0301\u0302\u200d\u0301\u200d\u200d"),
        ("ก" + "\u0e47\u0e49" * 20, "ก\u0e47\u0e49\u0e47"),
        ("a\U000e0068\U000e0069\U000e007f", "a"),
        ("x" * 23 + "🇫🇷", "x" * 23),
        ("x" * 22 + "👩\u200d🚀", "x" * 22),
        ("x" * 23 + "नि", "x" * 23),
        ("x" * 23 + " y", "x" * 23),
    ],
)
def test_a_name_keeps_its_script_and_loses_its_tricks(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    "name",
    [
        "രാമന്\u200d",
        "രാമന്\u200d നായര്\u200d",
        "ರಾಜ್\u200c",
        "ශ්\u200dරී",
        "မြွှိုး ကြောင့်",
        "ཧྲཱིཿ བསྒྲུབས",
        "ᠨᠠᠷ\u180eᠠ",
        "Nguyễn",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "👨\u200d👩\u200d👧\u200d👦 1\ufe0f\u20e3 🏳\ufe0f\u200d🌈 👍🏽",
        "\U0001fae8",
    ],
)
def test_a_name_keeps_every_character_of_its_spelling_or_emoji(name):
    assert clean_name(name) == name


@given(st.text(st.sampled_from("ax न्ི\u0301\u0323\u200d\u202e\u180e🇫👩") | st.characters()))
def test_a_name_that_is_sent_back_stays_as_it_is(typed):
    name = clean_name(typed)
    assert len(name) <= 24
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "typed",
    [
        "K7MQ2X",
        "https://belote.example/#room=K7MQ2X?fbclid=x",
        "https://belote.example/#watch=K7MQ2X&utm_source=mail",
        "https://safe.example/?url=https%253A%252F%252Fbelote.example%252F%2523room%253DK7MQ2X",
        " k7m-q2x\n",
        "K۷MQ۲X",
        "Ｋ７ＭＱ２Ｘ",
        "\u200eK7MQ2X.",
        "https://belote.example/club/#room=k7mq2x",
        "Come and play: http://192.0.2.7:8765/#room=K7MQ2X tonight!",
    ],
)
def test_a_code_is_found_in_what_people_type(typed):
    assert parse_code(typed) == "K7MQ2X"


@pytest.mark.parametrize("typed", ["", "K7MQ2", "K7MQ2XX", "K0MQ2X", "{K7}:*", "K" * 10_000])
def test_anything_else_is_no_code(typed):
    assert parse_code(typed) is None


def test_new_codes_read_back_and_differ():
    codes = {new_code() for _ in range(100)}
    assert len(codes) > 98
    assert all(parse_code(code.lower()) == code for code in codes)
