import pytest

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
    ],
)
def test_a_name_keeps_its_script_and_loses_its_tricks(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    "typed",
    [
        "K7MQ2X",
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
