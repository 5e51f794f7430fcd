"""Each part of the form that autosave redraws carries a digest of what it shows. The page sends them back."""

from hashlib import sha256

from django.utils.translation import get_language

from competitions.applications.checklist import Checklist
from competitions.applications.reading import Reading


def checklist_digest(checklist: Checklist) -> str:
    items = [(item.field, item.label, list(map(str, item.problems))) for item in checklist.items]
    return _digest("checklist", checklist.requested, items)


def line_digest(reading: Reading) -> str:
    return _digest(f"line-{reading.index}", sorted(reading.typed.items()))


def _digest(part: str, *shown: object) -> str:
    return f"{part}:{sha256(ascii((get_language(), shown)).encode()).hexdigest()[:16]}"
