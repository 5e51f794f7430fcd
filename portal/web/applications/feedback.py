"""The answer to an autosave: the errors by field, and the parts of the page to redraw, by id."""

from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string

from competitions.applications.checklist import Checklist
from portal.requests import whole_number
from portal.web.applications.controls import advice_on, errors_of, form_context
from portal.web.applications.digests import checklist_digest, line_digest


def feedback(posted: QueryDict, checklist: Checklist, faults: dict[str, str]) -> dict[str, Any]:
    """Most saves are of prose. The page says what it already shows, and that is not drawn again."""
    errors = errors_of(checklist, checking=bool(posted.get("check"))) | faults
    parts: dict[str, tuple[str, dict[str, Any]]] = {}
    shown = posted.getlist("shown")
    if (digest := checklist_digest(checklist)) not in shown:
        parts["checklist"] = ("checklist", {"checklist": checklist, "checklist_digest": digest})
    verb, _colon, argument = posted.get("action", "").partition(":")
    if verb in ("add", "remove", "estimate"):
        parts["request-lines"] = ("lines", form_context(checklist, errors))
    elif verb in ("upload", "detach"):
        for slot, file, error in form_context(checklist, errors)["slots"]:
            if slot.pk == whole_number(argument):
                parts[f"slot-{slot.pk}"] = ("slot", {"slot": slot, "file": file, "error": error})
    for reading in [reading for reading in checklist.readings if line_digest(reading) not in shown]:
        parts[f"advice-{reading.index}"] = ("advice", {"line": advice_on(reading, checklist.form)})
        for name in ("worth", "estimate"):
            parts[f"{name}-{reading.index}"] = (name, {"reading": reading})
    drawn = {
        id: render_to_string(f"applications/form/{name}.html", data) for id, (name, data) in parts.items()
    }
    return {"errors": errors, "parts": drawn}
