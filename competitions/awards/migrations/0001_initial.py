from decimal import Decimal

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("applications", "0001_initial"),
        ("journal", "0001_initial"),
        ("rounds", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "started_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="started"),
                ),
                ("proposed_at", models.DateTimeField(blank=True, null=True)),
                ("policy", models.JSONField(verbose_name="policy")),
                ("snapshot_hash", models.CharField(max_length=64, verbose_name="SHA-256 of the snapshot")),
                ("inputs_hash", models.CharField(max_length=64)),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="journal.job"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="runs",
                        to="rounds.round",
                        verbose_name="round",
                    ),
                ),
                (
                    "started_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="started by",
                    ),
                ),
            ],
            options={
                "verbose_name": "run",
                "verbose_name_plural": "runs",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, editable=False, verbose_name="version")),
                (
                    "updated_at",
                    models.DateTimeField(
                        db_index=True,
                        default=django.utils.timezone.now,
                        editable=False,
                        verbose_name="last changed",
                    ),
                ),
                ("workings", models.JSONField(default=list)),
                ("revision", models.PositiveIntegerField()),
                (
                    "score",
                    models.DecimalField(
                        blank=True, decimal_places=2, max_digits=5, null=True, verbose_name="score"
                    ),
                ),
                (
                    "requested",
                    models.DecimalField(
                        decimal_places=2,
                        help_text="After technical review.",
                        max_digits=12,
                        verbose_name="requested",
                    ),
                ),
                ("proposed", models.DecimalField(decimal_places=2, max_digits=12, verbose_name="proposed")),
                (
                    "decided",
                    models.DecimalField(
                        blank=True, decimal_places=2, max_digits=12, null=True, verbose_name="decided"
                    ),
                ),
                ("amount", models.DecimalField(decimal_places=2, max_digits=12, verbose_name="award")),
                (
                    "decision",
                    models.CharField(
                        choices=[
                            ("none", "Undecided"),
                            ("approved", "Approved"),
                            ("trimmed", "Trimmed"),
                            ("raised", "Raised"),
                            ("moved", "Moved"),
                            ("declined", "Declined"),
                            ("granted", "Granted whole"),
                            ("recorded", "From earlier records"),
                        ],
                        default="none",
                        max_length=10,
                        verbose_name="decision",
                    ),
                ),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                ("decided_at", models.DateTimeField(blank=True, null=True, verbose_name="decided on")),
                (
                    "reopened_because",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("proposal_moved", "A new run changed the proposal by more than the tolerance"),
                            ("inputs_changed", "The score or the request changed"),
                            ("by_chair", "The chair reopened it"),
                        ],
                        max_length=20,
                        verbose_name="reopened because",
                    ),
                ),
                (
                    "decided_before",
                    models.DecimalField(
                        blank=True, decimal_places=2, max_digits=12, null=True, verbose_name="decided before"
                    ),
                ),
                ("needs_run", models.BooleanField(default=False)),
                (
                    "application",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="award",
                        to="applications.application",
                        verbose_name="application",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="decided by",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="awards",
                        to="rounds.round",
                        verbose_name="round",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="awards.run",
                    ),
                ),
            ],
            options={
                "verbose_name": "award",
                "verbose_name_plural": "awards",
                "ordering": ["application_id"],
            },
        ),
        migrations.CreateModel(
            name="RunDocuments",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="documents",
                        serialize=False,
                        to="awards.run",
                    ),
                ),
                ("snapshot", models.TextField()),
                ("result", models.TextField(blank=True)),
                ("revisions", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Scenario",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("policy", models.JSONField(verbose_name="policy")),
                ("capacities", models.JSONField(blank=True, default=dict, verbose_name="capacities")),
                (
                    "saved_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="saved on"),
                ),
                ("adopted_at", models.DateTimeField(blank=True, null=True, verbose_name="adopted on")),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scenarios",
                        to="rounds.round",
                        verbose_name="round",
                    ),
                ),
                (
                    "saved_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="saved by",
                    ),
                ),
            ],
            options={
                "verbose_name": "scenario",
                "verbose_name_plural": "scenarios",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="AwardPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "proposed",
                    models.DecimalField(
                        decimal_places=2, default=Decimal("0.00"), max_digits=12, verbose_name="proposed"
                    ),
                ),
                ("amount", models.DecimalField(decimal_places=2, max_digits=12, verbose_name="award")),
                ("is_moved", models.BooleanField(default=False)),
                (
                    "award",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="awards.award"
                    ),
                ),
                (
                    "line",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="applications.requestline",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rounds.roundpool"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("line", "pool"), name="one_part_for_a_line_on_a_pool"),
                    models.CheckConstraint(
                        condition=models.Q(("amount__gte", 0), ("proposed__gte", 0)), name="part_not_negative"
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount__gte", 0), ("amount__lte", models.F("requested"))),
                name="award_within_request",
            ),
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("decided", None), ("decision", "none")),
                    models.Q(models.Q(("decision", "none"), _negated=True), ("decided__isnull", False)),
                    _connector="OR",
                ),
                name="decisions_have_an_amount",
            ),
        ),
        migrations.AddConstraint(
            model_name="scenario",
            constraint=models.UniqueConstraint(
                fields=("round", "name"),
                name="one_scenario_of_a_name",
                violation_error_message="The round already has a scenario of this name.",
            ),
        ),
    ]
