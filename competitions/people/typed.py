"""Names and addresses as people type or paste them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from competitions.base.refusals import Incomplete, Invalid, Refusal
from competitions.base.text import fold

LONGEST_ADDRESS = 254
LONGEST_NAME = 150
LONGEST_LIST = 100_000
MOST_PROBLEMS_SHOWN = 10

_WORD = re.compile(r'[^\s,;:|<>()\[\]"“”«»]+')
_CELL_BREAK = re.compile(r"[\t,;|]")
_LIKE_A_DOMAIN = re.compile(r"\w\.[a-z]{2,}$")
_HEADING = re.compile(r"\b(e-?mails?|mails?|courriels?|address(es)?|adresses?)\b")


class Contact(NamedTuple):
    email: str
    name: str = ""


def one_line(text: str) -> str:
    """Single spaces, and no control characters."""
    visible = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return " ".join("".join(visible).split())


def is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return len(text) <= LONGEST_ADDRESS


def parse_contacts(text: str, field: str = "people") -> list[Contact]:
    """Read addresses, with any names, copied from a mail client, a spreadsheet or a document.

    Whatever looks like a person without a usable address is refused, so that nobody is left out unseen.
    """
    if len(text) > LONGEST_LIST:
        message = _("The list is too long. Paste %(limit)d characters at most.") % {"limit": LONGEST_LIST}
        raise Invalid("list_too_long", message, field)
    found: dict[str, Contact] = {}
    problems: list[Refusal] = []
    for number, entry in _entries(text):
        contacts, faults = _read(entry)
        for contact in contacts:
            found.setdefault(contact.email, contact)
        for fault in faults:
            message = _("Line %(number)d: “%(text)s” has no valid mail address.")
            problems.append(
                Invalid("invalid_address", message % {"number": number, "text": fault[:80]}, field)
            )
    if problems:
        raise Incomplete(problems[:MOST_PROBLEMS_SHOWN])
    return list(found.values())


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """Each line, or each recipient of a mail client's line, without blank ones or the column headings."""
    shown = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    lines = [(number, line) for number, line in enumerate(shown.splitlines(), 1) if _WORD.search(line)]
    if lines and "@" not in lines[0][1] and _HEADING.search(fold(lines[0][1])):
        del lines[0]
    for number, line in lines:
        for entry in line.split(";") if "<" in line else [line]:
            if _WORD.search(entry):
                yield number, entry


def _read(entry: str) -> tuple[list[Contact], list[str]]:
    words = list(_WORD.finditer(entry))
    marked = [word for word in words if "@" in word[0]]
    if not marked:
        return [], [one_line(entry)]
    faults = []
    # Among columns, `a.tremblay` is a login. In a plain run of addresses, it is one that lost its @.
    if len(marked) > 1 and "<" not in entry:
        faults = [word[0] for word in words if "@" not in word[0] and _LIKE_A_DOMAIN.search(word[0])]
    contacts, start = [], 0
    for word in marked:
        address = word[0].strip("'‘’.").replace("’", "'").lower()
        name = _name_in(entry[start : word.start()]) or (
            _name_in(entry[word.end() :]) if len(marked) == 1 else ""
        )
        if is_address(address):
            contacts.append(Contact(address, name))
        else:
            faults.append(one_line(word[0]))
        start = word.end()
    return contacts, faults


def _name_in(text: str) -> str:
    """The first two cells with letters and no digits, which skips student numbers and bullets."""
    cells = (_WORD.findall(one_line(cell)) for cell in _CELL_BREAK.split(text.replace("mailto:", "")))
    names = (" ".join(word for word in words if _is_name(word)) for words in cells)
    return " ".join([name for name in names if name][:2])[:LONGEST_NAME]


def _is_name(word: str) -> bool:
    return any(map(str.isalpha, word)) and not any(map(str.isdigit, word))
