"""The awards of the years before the portal."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from competitions.applications.models import Application, RequestLine
from competitions.awards.models import AwardPart
from competitions.awards.selectors.awards import awards_for_staff
from competitions.awards.services import history
from competitions.awards.services.history import PastAward, PastLine
from competitions.base.amounts import ZERO, rounded
from competitions.base.refusals import Invalid, Refusal, require
from competitions.people.policies import may_manage
from competitions.people.selectors import holder_of
from competitions.rounds.models import Round
from competitions.rounds.services.pools import rgu_in, rgu_of
from gpus.models import Pool
from portal.sheets.columns import Address, Column, Day, Number, bare, not_among, yes_or_no
from portal.sheets.notation import Notation
from portal.sheets.people import ADDRESS_HEADINGS
from portal.sheets.reading import Row
from portal.sheets.report import Report
from portal.sheets.sheet import ImportedSheet, Record, repeated, same_text

OF_ROUND = ("starts_on", "ends_on", "lowest_score", "highest_score")
OF_AWARD = ("title", "score", "is_renewal", "group")

FOR_NEW_PEOPLE = _("Needed for a PI who has no account yet.")
INSTEAD = _("Instead of RGU-years.")
SCALE = _("If the scale was not 0.1 to 5. A renewal needs the same scale as its round.")


class RoundName(Column):
    """A spreadsheet may have formatted a year as a number."""

    def parse(self, text: str, notation: Notation) -> str:
        name = super().parse(text, notation)
        year = re.fullmatch(r"2[ ,.]?(0\d\d)(?:[.,]0+)?", name)
        return f"2{year[1]}" if year else name


def _optional(kind: type[Column], key: str, label: object, source: str = "", **options: object) -> Column:
    return kind(key, label, source and f"application__{source}", imported=True, **options)  # type: ignore[arg-type]


class PastAwardSheet(ImportedSheet[None]):
    name = "earlier-awards"
    title = _("Earlier years’ awards")
    description = _("What was awarded before this portal, so that it can be renewed here.")
    import_title = _("Import earlier years’ awards")
    advice = _(
        "Give one row for each award and cluster. Each round in the file becomes a published round, which "
        "cannot be edited afterwards; if its period is still running, its awards enter the Slurm plans. "
        "Nobody is mailed. A new PI claims their account by resetting its password."
    )
    columns = [
        RoundName(
            "round",
            _("round"),
            "application__round__name",
            required=True,
            help=_("Its name, such as 2026."),
            aliases=("year", "année", "competition"),
        ),
        Day(
            "starts_on",
            _("first day of use"),
            "application__round__starts_on",
            required=True,
            aliases=("start", "début"),
        ),
        Day(
            "ends_on",
            _("last day of use"),
            "application__round__ends_on",
            required=True,
            aliases=("end", "fin"),
        ),
        _optional(Column, "stream", _("stream"), "stream__slug", help=_("Its short name. If empty, rrg.")),
        Address(
            "email",
            _("PI’s mail address"),
            "application__pi__email",
            required=True,
            aliases=(*ADDRESS_HEADINGS, "mail address", "pi email"),
            width=32,
        ),
        _optional(
            Column,
            "name",
            _("principal investigator"),
            "pi__name",
            help=FOR_NEW_PEOPLE,
            aliases=("pi", "nom"),
        ),
        _optional(Column, "institution", _("institution"), "group__institution", help=FOR_NEW_PEOPLE),
        _optional(Column, "department", _("department"), "group__department"),
        _optional(Column, "group", _("group"), "group__name", help=_("If empty, the PI’s own.")),
        _optional(Column, "title", _("title"), "title", width=45),
        _optional(
            Number, "score", _("score"), "award__score", help=_("An award with none cannot be renewed.")
        ),
        yes_or_no("is_renewal", _("renewal"), imported=True, help=_("Yes if it renewed the year before’s.")),
        Column(
            "cluster",
            _("cluster"),
            "pool__pool__cluster__name",
            required=True,
            help=_("As in the catalogue."),
        ),
        Column(
            "gpu", _("GPU"), "gpu__name", imported=True, help=_("Needed if the cluster has several models.")
        ),
        Number(
            "requested",
            _("requested (RGU-years)"),
            "requested",
            imported=True,
            help=_("If empty, the same as the award. A renewal may ask no more."),
        ),
        Number("awarded", _("awarded (RGU-years)"), "awarded", imported=True),
        _optional(Number, "requested_gpu_years", _("requested (GPU-years)"), help=INSTEAD),
        _optional(Number, "awarded_gpu_years", _("awarded (GPU-years)"), help=INSTEAD),
        _optional(Number, "lowest_score", _("lowest score"), "round__lowest_score", help=SCALE),
        _optional(Number, "highest_score", _("highest score"), "round__highest_score", help=SCALE),
    ]
    identity = ("email", "round", "stream", "cluster", "gpu")
    needs_one_of = ("awarded", "awarded_gpu_years")

    def may_export(self) -> Refusal | None:
        return may_manage(self.user)

    def may_import(self) -> Refusal | None:
        return may_manage(self.user)

    def records(self) -> Iterator[Record]:
        awards = awards_for_staff(self.user).filter(round__in=history.recorded_rounds())
        part = Subquery(AwardPart.objects.filter(line=OuterRef("pk")).values("amount")[:1])
        lines = RequestLine.objects.filter(application__award__in=awards).annotate(awarded=part)
        for record in self.fetch(lines, id="application", pool="pool__pool", renews="application__renews"):
            yield record | {"awarded": record["awarded"] or ZERO, "is_renewal": bool(record["renews"])}

    @cached_property
    def pools(self) -> list[Pool]:
        return list(Pool.objects.select_related("cluster", "gpu_type"))

    def apply(self, rows: list[Row], report: Report) -> None:
        on_record = defaultdict(list)
        for record in self.records():
            on_record[record["id"]].append(record)
        rounds: dict[str, Round] = {}
        awards: dict[tuple[Round, str, str], list[tuple[Row, PastLine]]] = defaultdict(list)
        # A renewal must find the award that it renews.
        for row in sorted(rows, key=lambda row: row.get("starts_on")):
            with report.attempt(row, {None: "round", "name": "round", "slug": "round"}):
                slug = history.round_slug(row.get("round"))
                round = rounds.get(slug) or self.round_of(row, slug)
                line = self.line_of(row, round)
                lines = awards[round, (row.get("stream") or history.DEFAULT_STREAM).lower(), row.get("email")]
                _check_belongs(row, line, round, lines)
                rounds[slug] = round
                lines.append((row, line))
        for (round, stream, _email), lines in awards.items():
            if lines:
                with report.attempt(lines[0][0], {None: "email", "pool": "cluster"}):
                    self.record(round, _past_award(stream, lines), lines, on_record, report)

    def round_of(self, row: Row, slug: str) -> Round:
        if round := Round.objects.filter(slug=slug).first():
            require(history.recorded(round))
            return round
        return history.record_past_round(
            self.user, name=row.get("round"), **{k: row.get(k) for k in OF_ROUND}
        )

    def line_of(self, row: Row, round: Round) -> PastLine:
        pool = self.pool_of(row)
        amounts: dict[str, Decimal | None] = {}
        for key in ("requested", "awarded"):
            amounts[key], gpu_years = row.get(key), row.get(f"{key}_gpu_years")
            if gpu_years is not None:
                worth = rounded(gpu_years * rgu_of(pool, rgu_in(round)))
                if amounts[key] not in (None, worth):
                    message = gettext("The RGU-years and the GPU-years disagree. Keep only one of them.")
                    raise Invalid("units_disagree", message, key)
                amounts[key] = worth
        requested, awarded = amounts.values()
        if awarded is None:
            key = "awarded" if "awarded" in row.values else "awarded_gpu_years"
            raise Invalid("required", gettext("Fill in this cell."), key)
        return history.checked_line(PastLine(pool, awarded if requested is None else requested, awarded))

    def pool_of(self, row: Row) -> Pool:
        cluster, gpu = row.get("cluster"), row.get("gpu")
        there = [p for p in self.pools if bare(cluster) in (bare(p.cluster.name), bare(p.cluster.slug))]
        if not there:
            raise not_among(cluster, dict.fromkeys(pool.cluster for pool in self.pools), "cluster")
        found = [pool for pool in there if not gpu or bare(gpu) == bare(pool.gpu_type.name)]
        if len(found) != 1:
            raise not_among(gpu or "", [pool.gpu_type for pool in there], "gpu")
        return found[0]

    def record(
        self,
        round: Round,
        past: PastAward,
        lines: list[tuple[Row, PastLine]],
        on_record: dict[int, list[Record]],
        report: Report,
    ) -> None:
        pi = holder_of(past.email)
        if pi and (known := Application.objects.filter(round=round, stream__slug=past.stream, pi=pi).first()):
            return _check_unchanged(past, on_record.get(known.pk))
        award = history.record_past_award(self.user, round, past)
        for row, line in lines:
            shown: Record = {"round": round.name, "starts_on": round.starts_on, "ends_on": round.ends_on}
            shown |= {"email": past.email, "score": past.score, "cluster": line.pool.cluster.name}
            amounts = {"requested": line.requested, "awarded": line.awarded}
            report.changed(row, f"{award.application.pi}: {award.application.title}", None, shown | amounts)
        if past.score is None and award.amount:
            report.note(lines[0][0], "score", gettext("With no score, this award cannot be renewed."))
        return None


def _check_belongs(row: Row, line: PastLine, round: Round, others: list[tuple[Row, PastLine]]) -> None:
    """What the row says of its round and award must be what their other rows say."""
    for key in OF_ROUND:
        if row.get(key) not in (None, getattr(round, key)):
            message = gettext("This round already has another value here: %(value)s.")
            raise Invalid("round_differs", message % {"value": getattr(round, key)}, key)
    for other, other_line in others:
        if other_line.pool == line.pool:
            raise repeated(other.number, "cluster")
        for key in OF_AWARD:
            if None not in (row.get(key), other.get(key)) and row.get(key) != other.get(key):
                message = gettext("Row %(row)d has the same round, stream and PI, and another value here.")
                raise Invalid("award_differs", message % {"row": other.number}, key)


def _past_award(stream: str, lines: list[tuple[Row, PastLine]]) -> PastAward:
    given = {
        key: value for row, _line in lines[::-1] for key, value in row.values.items() if value is not None
    }
    texts = {
        key: given.get(key, "") for key in ("email", "title", "name", "institution", "department", "group")
    }
    return PastAward(
        lines=[line for _row, line in lines],
        score=given.get("score"),
        stream=stream,
        is_renewal=given.get("is_renewal", False),
        **texts,
    )


def _check_unchanged(past: PastAward, records: list[Record] | None) -> None:
    """A record that a conflict hides is not compared, since the answer would tell its score."""
    if not records:
        raise history.own_award()
    kept = {record["pool"]: (record["requested"], record["awarded"]) for record in records}
    same = {
        "awarded": kept == {line.pool.pk: (line.requested, line.awarded) for line in past.lines},
        "score": past.score in (None, records[0]["score"]),
        "title": not past.title or same_text(past.title, records[0]["title"]),
        "is_renewal": records[0]["is_renewal"] or not past.is_renewal,
    }
    for key in (key for key, agrees in same.items() if not agrees):
        message = gettext("This award is on record with other values, and an import cannot change it.")
        raise Invalid("already_recorded", message, key)
