from decimal import Decimal

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import competitions.rounds.models.rounds


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("gpus", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Round",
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
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("name_fr", models.CharField(blank=True, max_length=200, verbose_name="name in French")),
                ("description", models.TextField(blank=True, max_length=5000, verbose_name="description")),
                (
                    "description_fr",
                    models.TextField(blank=True, max_length=5000, verbose_name="description in French"),
                ),
                (
                    "slug",
                    models.SlugField(
                        help_text="Used in addresses, such as gpu-2027.",
                        unique=True,
                        verbose_name="short name",
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        default="America/Toronto",
                        max_length=60,
                        validators=[competitions.rounds.models.rounds.validate_time_zone],
                        verbose_name="time zone",
                    ),
                ),
                (
                    "opens_at",
                    models.DateTimeField(
                        validators=[competitions.rounds.models.rounds.validate_year],
                        verbose_name="call opens",
                    ),
                ),
                (
                    "closes_at",
                    models.DateTimeField(
                        validators=[competitions.rounds.models.rounds.validate_year], verbose_name="deadline"
                    ),
                ),
                (
                    "starts_on",
                    models.DateField(
                        validators=[competitions.rounds.models.rounds.validate_year],
                        verbose_name="first day of use",
                    ),
                ),
                (
                    "ends_on",
                    models.DateField(
                        validators=[competitions.rounds.models.rounds.validate_year],
                        verbose_name="last day of use",
                    ),
                ),
                ("is_synthetic", models.BooleanField(default=False, verbose_name="synthetic data")),
                ("opened_at", models.DateTimeField(blank=True, null=True, verbose_name="opened")),
                ("published_at", models.DateTimeField(blank=True, null=True, verbose_name="published")),
                (
                    "released_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="public results released"),
                ),
                (
                    "share",
                    models.DecimalField(
                        decimal_places=3,
                        default=Decimal("0.8"),
                        help_text="The fraction of each pool that is suggested as this round’s capacity.",
                        max_digits=4,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("1")),
                        ],
                        verbose_name="share of each pool",
                    ),
                ),
                (
                    "money_per_rgu_year",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        help_text="If set, letters state each award’s value in money.",
                        max_digits=12,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                        verbose_name="value of one RGU-year",
                    ),
                ),
                ("currency", models.CharField(default="CAD", max_length=3, verbose_name="currency")),
                (
                    "method",
                    models.CharField(
                        choices=[
                            (
                                "scaled",
                                "Scaled: everyone above the cut-off gets a share that grows with the score",
                            ),
                            ("ranked", "Ranked: the highest scores are served whole, until the GPUs run out"),
                        ],
                        default="scaled",
                        max_length=10,
                        verbose_name="method",
                    ),
                ),
                (
                    "curve",
                    models.JSONField(
                        default=competitions.rounds.models.rounds.default_curve, verbose_name="curve"
                    ),
                ),
                (
                    "damping",
                    models.DecimalField(
                        decimal_places=3,
                        default=Decimal("0.15"),
                        max_digits=4,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("1")),
                        ],
                        verbose_name="size damping",
                    ),
                ),
                (
                    "floor",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("8"),
                        max_digits=12,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                        verbose_name="floor",
                    ),
                ),
                (
                    "tolerance",
                    models.DecimalField(
                        decimal_places=3,
                        default=Decimal("0.05"),
                        help_text="An approval stands while later proposals stay within this fraction of it.",
                        max_digits=4,
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0")),
                            django.core.validators.MaxValueValidator(Decimal("1")),
                        ],
                        verbose_name="tolerance of an approval",
                    ),
                ),
                (
                    "lowest_score",
                    models.DecimalField(
                        decimal_places=2, default=Decimal("0.1"), max_digits=5, verbose_name="lowest score"
                    ),
                ),
                (
                    "highest_score",
                    models.DecimalField(
                        decimal_places=2, default=Decimal("5"), max_digits=5, verbose_name="highest score"
                    ),
                ),
                (
                    "reviews_per_application",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="reviews per application",
                    ),
                ),
                (
                    "reviews_due_at",
                    models.DateTimeField(
                        blank=True,
                        null=True,
                        validators=[competitions.rounds.models.rounds.validate_year],
                        verbose_name="reviews are due",
                    ),
                ),
                (
                    "answer_hours",
                    models.PositiveSmallIntegerField(
                        default=48,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="hours to answer a technical question",
                    ),
                ),
                (
                    "allows_reply",
                    models.BooleanField(default=False, verbose_name="applicants may reply to the reviews"),
                ),
                (
                    "agreement",
                    models.TextField(
                        blank=True,
                        help_text="Leave empty for the standard text.",
                        max_length=20000,
                        verbose_name="confidentiality agreement",
                    ),
                ),
                (
                    "agreement_fr",
                    models.TextField(
                        blank=True, max_length=20000, verbose_name="confidentiality agreement in French"
                    ),
                ),
                (
                    "conflict_shared_group",
                    models.BooleanField(default=True, verbose_name="sharing a group is a conflict"),
                ),
                (
                    "conflict_same_department",
                    models.BooleanField(default=True, verbose_name="sharing a department is a conflict"),
                ),
                (
                    "conflict_co_applicant",
                    models.BooleanField(
                        default=True, verbose_name="sharing another application is a conflict"
                    ),
                ),
            ],
            options={
                "verbose_name": "round",
                "verbose_name_plural": "rounds",
                "ordering": ["-closes_at", "-id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("opens_at__lt", models.F("closes_at"))),
                        name="call_in_order",
                        violation_error_message="The deadline must come after the call opens.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("starts_on__lte", models.F("ends_on"))),
                        name="period_in_order",
                        violation_error_message="The last day of use cannot come before the first.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("lowest_score__gte", 0), ("lowest_score__lt", models.F("highest_score"))
                        ),
                        name="scale_in_order",
                        violation_error_message="The lowest score must be zero or more, and under the highest.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="RguValue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="GPU")),
                ("rgu", models.DecimalField(decimal_places=2, max_digits=10, verbose_name="RGU")),
                (
                    "memory_gb",
                    models.DecimalField(
                        decimal_places=3, max_digits=10, null=True, verbose_name="usable memory (GB)"
                    ),
                ),
                (
                    "compute_capability",
                    models.DecimalField(
                        decimal_places=1, max_digits=5, null=True, verbose_name="compute capability"
                    ),
                ),
                (
                    "gpu_type",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="gpus.gputype"
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="instances",
                        to="rounds.rguvalue",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rgu_values",
                        to="rounds.round",
                    ),
                ),
            ],
            options={
                "verbose_name": "frozen RGU value",
                "verbose_name_plural": "frozen RGU values",
                "ordering": ["-rgu", "name"],
            },
        ),
        migrations.CreateModel(
            name="Committee",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("name_fr", models.CharField(blank=True, max_length=200, verbose_name="name in French")),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="committees",
                        to="rounds.round",
                    ),
                ),
            ],
            options={
                "verbose_name": "committee",
                "verbose_name_plural": "committees",
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="RoundPool",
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
                ("key", models.CharField(editable=False, max_length=160)),
                (
                    "capacity",
                    models.DecimalField(decimal_places=2, max_digits=12, verbose_name="capacity (RGU-years)"),
                ),
                (
                    "gpu",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="rounds.rguvalue",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="gpus.pool",
                        verbose_name="pool",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pools", to="rounds.round"
                    ),
                ),
            ],
            options={
                "verbose_name": "pool",
                "verbose_name_plural": "pools",
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="Stream",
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
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("name_fr", models.CharField(blank=True, max_length=200, verbose_name="name in French")),
                ("description", models.TextField(blank=True, max_length=5000, verbose_name="description")),
                (
                    "description_fr",
                    models.TextField(blank=True, max_length=5000, verbose_name="description in French"),
                ),
                (
                    "slug",
                    models.CharField(
                        help_text="Such as rrg. It begins the names of Slurm accounts.",
                        max_length=12,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[a-z][a-z0-9]*\\Z", "Use lower-case letters and digits, such as rrg."
                            )
                        ],
                        verbose_name="short name",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("reviewed", "Peer-reviewed"),
                            ("renewal", "Renewal"),
                            ("small", "Course or start-up"),
                        ],
                        default="reviewed",
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                (
                    "least_rgu_years",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("25"),
                        help_text="The least that may be asked on each cluster.",
                        max_digits=12,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                        verbose_name="least RGU-years",
                    ),
                ),
                (
                    "most_rgu_years",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        help_text="The most that one application may ask in all.",
                        max_digits=12,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                        verbose_name="most RGU-years",
                    ),
                ),
                (
                    "budget",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        help_text="For courses and start-ups: the RGU-years that the whole stream may give.",
                        max_digits=12,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                        verbose_name="budget",
                    ),
                ),
                (
                    "most_renewals",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="For renewals: how many years in a row are allowed.",
                        verbose_name="most renewals running",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="streams", to="rounds.round"
                    ),
                ),
            ],
            options={
                "verbose_name": "stream",
                "verbose_name_plural": "streams",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("name_fr", models.CharField(blank=True, max_length=200, verbose_name="name in French")),
                ("description", models.TextField(blank=True, max_length=5000, verbose_name="description")),
                (
                    "description_fr",
                    models.TextField(blank=True, max_length=5000, verbose_name="description in French"),
                ),
                ("required", models.BooleanField(default=True, verbose_name="required")),
                ("position", models.PositiveSmallIntegerField(default=1, verbose_name="position")),
                (
                    "most_words",
                    models.PositiveSmallIntegerField(
                        default=500,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5000),
                        ],
                        verbose_name="word limit",
                    ),
                ),
                (
                    "stream",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="rounds.stream",
                    ),
                ),
            ],
            options={
                "verbose_name": "question",
                "verbose_name_plural": "questions",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="AttachmentSlot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("name_fr", models.CharField(blank=True, max_length=200, verbose_name="name in French")),
                ("description", models.TextField(blank=True, max_length=5000, verbose_name="description")),
                (
                    "description_fr",
                    models.TextField(blank=True, max_length=5000, verbose_name="description in French"),
                ),
                ("required", models.BooleanField(default=True, verbose_name="required")),
                ("position", models.PositiveSmallIntegerField(default=1, verbose_name="position")),
                (
                    "most_pages",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(500),
                        ],
                        verbose_name="page limit",
                    ),
                ),
                (
                    "most_megabytes",
                    models.PositiveSmallIntegerField(
                        default=20,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="size limit in MB",
                    ),
                ),
                (
                    "stream",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attachment_slots",
                        to="rounds.stream",
                    ),
                ),
            ],
            options={
                "verbose_name": "attachment asked for",
                "verbose_name_plural": "attachments asked for",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Topic",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("name_fr", models.CharField(blank=True, max_length=200, verbose_name="name in French")),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="topics", to="rounds.round"
                    ),
                ),
            ],
            options={
                "verbose_name": "topic",
                "verbose_name_plural": "topics",
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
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
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("reviewer", "Reviewer"),
                            ("chair", "Chair"),
                            ("technical", "Technical reviewer"),
                        ],
                        max_length=10,
                        verbose_name="role",
                    ),
                ),
                (
                    "agreed_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="accepted the agreement"),
                ),
                ("most_reviews", models.PositiveSmallIntegerField(default=25, verbose_name="most reviews")),
                (
                    "committee",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="rounds.committee",
                        verbose_name="committee",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="rounds.round",
                        verbose_name="round",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="person",
                    ),
                ),
                (
                    "topics",
                    models.ManyToManyField(
                        blank=True, related_name="+", to="rounds.topic", verbose_name="expertise"
                    ),
                ),
            ],
            options={
                "verbose_name": "committee member",
                "verbose_name_plural": "committee members",
                "ordering": ["id"],
            },
        ),
        migrations.AddConstraint(
            model_name="rguvalue",
            constraint=models.UniqueConstraint(fields=("round", "gpu_type"), name="one_rgu_value"),
        ),
        migrations.AddConstraint(
            model_name="rguvalue",
            constraint=models.CheckConstraint(condition=models.Q(("rgu__gt", 0)), name="rgu_is_positive"),
        ),
        migrations.AddConstraint(
            model_name="committee",
            constraint=models.UniqueConstraint(
                fields=("round", "name"),
                name="one_committee_of_a_name",
                violation_error_message="The round already has a committee of this name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="roundpool",
            constraint=models.UniqueConstraint(fields=("round", "pool"), name="one_capacity_for_a_pool"),
        ),
        migrations.AddConstraint(
            model_name="roundpool",
            constraint=models.UniqueConstraint(fields=("round", "key"), name="one_pool_of_a_key"),
        ),
        migrations.AddConstraint(
            model_name="roundpool",
            constraint=models.CheckConstraint(
                condition=models.Q(("capacity__gte", 0)), name="capacity_not_negative"
            ),
        ),
        migrations.AddConstraint(
            model_name="stream",
            constraint=models.UniqueConstraint(
                fields=("round", "slug"),
                name="one_stream_of_a_slug",
                violation_error_message="The round already has a stream with this short name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="stream",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("most_rgu_years", None),
                    ("most_rgu_years__gte", models.F("least_rgu_years")),
                    _connector="OR",
                ),
                name="stream_limits_in_order",
                violation_error_message="The most RGU-years cannot be under the least.",
            ),
        ),
        migrations.AddConstraint(
            model_name="stream",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "small"), _negated=True),
                    models.Q(("budget__isnull", False), ("most_rgu_years__isnull", False)),
                    _connector="OR",
                ),
                name="small_streams_are_capped",
                violation_error_message="A course or start-up stream needs a budget and a cap on each request.",
            ),
        ),
        migrations.AddConstraint(
            model_name="topic",
            constraint=models.UniqueConstraint(
                fields=("round", "name"),
                name="one_topic_of_a_name",
                violation_error_message="The round already has a topic of this name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("committee", "user"), name="one_seat_on_a_committee"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("committee", None)), fields=("round", "user"), name="one_technical_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("committee", None), ("role", "technical")),
                    models.Q(models.Q(("role", "technical"), _negated=True), ("committee__isnull", False)),
                    _connector="OR",
                ),
                name="only_technical_seats_lack_a_committee",
            ),
        ),
    ]
