import pytest

from belote_hub.server.operating.words import WordFilter

FILTER = WordFilter(["con", "Crétin", "gros nul", "salık", "كثيف", "œuf", "88", "?!"])


@pytest.mark.parametrize(
    "text",
    [
        "CON",
        "espèce de con!",
        "c o n",
        "c.o-n_",
        "l'con",
        "con42",
        "co\u200dn",
        "\uff43\uff4f\uff4e",
        "CRETIN",
        "cré tin",
        "GrosNul",
        "gros   nul",
        "SALIK",
        "کثـیف",
        "oeuf",
        "Club 88",
    ],
)
def test_a_word_is_found_through_case_accents_and_gaps(text):
    assert FILTER.forbids(text)


@pytest.mark.parametrize(
    "text",
    ["contrée", "balcon", "second", "Mac on air", "c'est bon", "gros nuls", "1988", "?!", ""],
)
def test_but_never_inside_another_word(text):
    assert not FILTER.forbids(text)
