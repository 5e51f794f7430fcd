"""Reading the posted form. An input's name is its path in the draft, such as `lines.0.gpu_years`."""

from dataclasses import dataclass

from django.http import QueryDict

from competitions.applications.content import LINE_TEXTS, MOST_LINES, Content
from portal.requests import whole_number


@dataclass
class Typed:
    """What a page holds, and what it knows of the saved draft."""

    content: Content
    version: int
    page: str = ""
    sequence: int = 0


def read_form(data: QueryDict) -> Typed:
    lines = [
        {
            **{name: data.get(f"lines.{index}.{name}", "") for name in LINE_TEXTS},
            "flexible": bool(data.get(f"lines.{index}.flexible")),
        }
        for index in range(MOST_LINES)
        if f"lines.{index}.gpu_years" in data
    ]
    content = {
        **{name: data.get(name, "") for name in ("title", "summary", "committee")},
        "topics": data.getlist("topics"),
        "answers": {
            name.removeprefix("answers."): data[name] for name in data if name.startswith("answers.")
        },
        "lines": lines,
    }
    page = "".join(filter(str.isalnum, data.get("page", "")[:40]))
    return Typed(content, whole_number(data.get("version")), page, whole_number(data.get("sequence")))
