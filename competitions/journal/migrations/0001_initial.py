import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import competitions.journal.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, verbose_name="when"
                    ),
                ),
                ("action", models.CharField(max_length=60, verbose_name="what")),
                ("round_id", models.BigIntegerField(db_index=True, null=True, verbose_name="round")),
                (
                    "application_id",
                    models.BigIntegerField(db_index=True, null=True, verbose_name="application"),
                ),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                (
                    "details",
                    models.JSONField(
                        default=dict,
                        encoder=competitions.journal.models.DetailsEncoder,
                        verbose_name="details",
                    ),
                ),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="who",
                    ),
                ),
            ],
            options={
                "verbose_name": "audit entry",
                "verbose_name_plural": "audit trail",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0, verbose_name="attempts")),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("error", models.TextField(blank=True, verbose_name="cause of failure")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("finished_at", models.DateTimeField(blank=True, null=True, verbose_name="finished")),
                ("kind", models.CharField(max_length=60, verbose_name="kind")),
                (
                    "arguments",
                    models.JSONField(default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder),
                ),
                ("percent", models.PositiveSmallIntegerField(default=0, verbose_name="progress")),
                ("language", models.CharField(default="en", max_length=10)),
            ],
            options={
                "verbose_name": "background job",
                "verbose_name_plural": "background jobs",
                "ordering": ["-id"],
                "abstract": False,
                "indexes": [models.Index(fields=["status", "due_at"], name="job_due")],
            },
        ),
        migrations.CreateModel(
            name="Mail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0, verbose_name="attempts")),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("error", models.TextField(blank=True, verbose_name="cause of failure")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("finished_at", models.DateTimeField(blank=True, null=True, verbose_name="finished")),
                ("address", models.EmailField(max_length=254, verbose_name="address")),
                ("language", models.CharField(default="en", max_length=10)),
                ("subject", models.TextField(verbose_name="subject")),
                ("body", models.TextField(verbose_name="body")),
                ("attachments", models.JSONField(default=list)),
                ("key", models.CharField(blank=True, max_length=120)),
                (
                    "application_id",
                    models.BigIntegerField(db_index=True, null=True, verbose_name="application"),
                ),
            ],
            options={
                "verbose_name": "mail",
                "verbose_name_plural": "mail messages",
                "ordering": ["-id"],
                "abstract": False,
                "indexes": [models.Index(fields=["status", "due_at"], name="mail_due")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("key", ""), _negated=True),
                        fields=("key", "address"),
                        name="mail_once",
                    )
                ],
            },
        ),
    ]
