import json
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from competitions.solvers.allocation import SnapshotError, allocate
from competitions.solvers.allocation.fields import quote
from portal.management.base import PortalCommand

MAX_BYTES = 2**30


class Command(PortalCommand):
    help = "Compute the awards for a run's snapshot and print them as JSON. Needs no database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("snapshot", type=Path, metavar="SNAPSHOT", help="a JSON file")

    def handle(self, *args: Any, snapshot: Path, **options: Any) -> None:
        try:
            result = allocate(read_json(Path(snapshot)))
        except SnapshotError as error:
            raise CommandError(f"{snapshot}: {error}") from error
        self.stdout.write(json.dumps(result))


def read_json(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > MAX_BYTES:
        raise CommandError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes.")
    try:
        return json.loads(content, object_pairs_hook=without_repeated_keys)
    except RecursionError as error:
        raise CommandError(f"{path} is nested too deeply to be a snapshot.") from error
    except SnapshotError:
        raise
    except ValueError as error:
        raise CommandError(f"{path} is not valid JSON: {error}") from error


def without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers disagree on which of two values wins, so an audit can accept neither."""
    entry = dict(pairs)
    if len(entry) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        where = f"entry {quote(entry['id'])}" if "id" in entry else "one object"
        raise SnapshotError(f"the key {quote(key)} is repeated in {where}.")
    return entry
