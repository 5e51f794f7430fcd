import pytest

from competitions.base.refusals import Invalid
from competitions.people.typed import parse_contacts

BOTH = [("ada@uni.example", "Ada Lovelace"), ("o'neil@uni.example", "Zoé O’Neil")]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace <ada@uni.example>, Zoé O’Neil <o'neil@uni.example>",
        '"Ada Lovelace" <ADA@uni.example>; Zoé O’Neil <mailto:o’neil@uni.example>;',
        "\ufeffPrénom\tNom\tMatricule\tCourriel\r\nAda\tLovelace\t123\tada@uni.example\tCS\r\n\r\n"
        "Zoé\tO’Neil\t456\to'neil@uni.example\u200b\tCS\r\n",
        "email,first,last\nada@uni.example,Ada,Lovelace\no'neil@uni.example,Zoé,O’Neil\n,,",
        "Ada;Lovelace;ada@uni.example\nZoé;O’Neil;o'neil@uni.example\nada@uni.example",
        "1. Ada\xa0Lovelace (ada@uni.example)\n- Zoé O’Neil: o'neil@uni.example.",
    ],
)
def test_a_list_reads_the_same_however_it_was_pasted(text):
    assert parse_contacts(text) == BOTH


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("a@uni.example\nBob Smith", "Line 2: “Bob Smith”"),
        ("a@uni.example, bob.uni.example, c@uni.example", "bob.uni.example"),
        ("A <a@uni.example>; Bob; C <c@uni.example>", "“Bob”"),
        ("bob@uni", "bob@uni"),
        ("a\0b@uni.example", "Line 1"),
        ("x" * 100_001, "too long"),
    ],
    ids=range(6),
)
def test_nobody_is_left_out_unseen(text, named):
    with pytest.raises(Invalid, match=named):
        parse_contacts(text)
