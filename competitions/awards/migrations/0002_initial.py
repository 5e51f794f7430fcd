import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("applications", "0002_initial"),
        ("awards", "0001_initial"),
        ("journal", "0001_initial"),
        ("rounds", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="award",
            name="decided_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="decided by",
            ),
        ),
        migrations.AddField(
            model_name="award",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="awards",
                to="rounds.round",
                verbose_name="round",
            ),
        ),
        migrations.AddField(
            model_name="awardpart",
            name="award",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="awards.award"
            ),
        ),
        migrations.AddField(
            model_name="awardpart",
            name="line",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="applications.requestline"
            ),
        ),
        migrations.AddField(
            model_name="awardpart",
            name="pool",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rounds.roundpool"
            ),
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
        migrations.AddField(
            model_name="run",
            name="job",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="journal.job"
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="runs",
                to="rounds.round",
                verbose_name="round",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="started_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="started by",
            ),
        ),
        migrations.AddField(
            model_name="award",
            name="run",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="awards.run",
            ),
        ),
        migrations.AddField(
            model_name="scenario",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="scenarios",
                to="rounds.round",
                verbose_name="round",
            ),
        ),
        migrations.AddField(
            model_name="scenario",
            name="saved_by",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="saved by",
            ),
        ),
        migrations.AddConstraint(
            model_name="awardpart",
            constraint=models.UniqueConstraint(fields=("line", "pool"), name="one_part_for_a_line_on_a_pool"),
        ),
        migrations.AddConstraint(
            model_name="awardpart",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount__gte", 0), ("proposed__gte", 0)), name="part_not_negative"
            ),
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
