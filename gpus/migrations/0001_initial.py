from decimal import Decimal

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
from django.db import migrations, models

import gpus.models.validators


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Cluster",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        help_text="As Slurm knows the cluster. It also appears in addresses.",
                        max_length=40,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9][A-Za-z0-9_.-]*\\Z",
                                "Use only unaccented letters, digits, dots, hyphens and underscores, starting with a letter or digit.",
                            )
                        ],
                        verbose_name="short name",
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "login_host",
                    models.CharField(
                        blank=True,
                        max_length=253,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9][A-Za-z0-9_.-]*\\Z",
                                "Use only unaccented letters, digits, dots, hyphens and underscores, starting with a letter or digit.",
                            )
                        ],
                        verbose_name="login host",
                    ),
                ),
                (
                    "queue",
                    models.CharField(
                        blank=True,
                        help_text="The partition for GPU jobs.",
                        max_length=80,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9][A-Za-z0-9_.-]*\\Z",
                                "Use only unaccented letters, digits, dots, hyphens and underscores, starting with a letter or digit.",
                            )
                        ],
                        verbose_name="queue",
                    ),
                ),
                (
                    "max_job_hours",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="longest job (hours)",
                    ),
                ),
                (
                    "toolkits",
                    models.TextField(
                        blank=True,
                        help_text="One a line, such as “CUDA 12.6”.",
                        max_length=2000,
                        verbose_name="toolkit versions",
                    ),
                ),
            ],
            options={
                "verbose_name": "cluster",
                "verbose_name_plural": "clusters",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="GpuType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True, verbose_name="name")),
                ("architecture", models.CharField(blank=True, max_length=60, verbose_name="architecture")),
                (
                    "compute_capability",
                    models.DecimalField(
                        blank=True,
                        decimal_places=1,
                        max_digits=3,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="compute capability",
                    ),
                ),
                (
                    "fp32_tflops",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=10,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="FP32 (TFLOPS)",
                    ),
                ),
                (
                    "fp16_tensor_tflops",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        help_text="Dense throughput. Leave empty if the GPU has no tensor cores: its FP32 figure is then used.",
                        max_digits=10,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="FP16 tensor (TFLOPS)",
                    ),
                ),
                (
                    "fp64_tflops",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=10,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="FP64 (TFLOPS)",
                    ),
                ),
                (
                    "cores",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="GPU cores",
                    ),
                ),
                (
                    "memory_gb",
                    models.DecimalField(
                        blank=True,
                        decimal_places=3,
                        max_digits=8,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="memory (GB)",
                    ),
                ),
                (
                    "usable_memory_gb",
                    models.DecimalField(
                        blank=True,
                        decimal_places=3,
                        help_text="Only if jobs get less than the nominal memory, as with ECC on.",
                        max_digits=8,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="usable memory (GB)",
                    ),
                ),
                (
                    "bandwidth_gb_s",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        max_digits=9,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="memory bandwidth (GB/s)",
                    ),
                ),
                (
                    "watts",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        max_digits=7,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="power (W)",
                    ),
                ),
                (
                    "price",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        max_digits=12,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="price",
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{3}\\Z", "Enter a three-letter code in capitals, such as CAD."
                            )
                        ],
                        verbose_name="currency",
                    ),
                ),
                (
                    "price_year",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1990),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                        verbose_name="year of the price",
                    ),
                ),
                (
                    "published_rgu",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        help_text="If given, it prevails over the computed value.",
                        max_digits=6,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="published RGU",
                    ),
                ),
                (
                    "compute_slices",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="compute slices",
                    ),
                ),
                (
                    "of_slices",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="slices in the whole GPU",
                    ),
                ),
                (
                    "slurm_type",
                    models.CharField(
                        blank=True,
                        max_length=80,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9][A-Za-z0-9_.-]*\\Z",
                                "Use only unaccented letters, digits, dots, hyphens and underscores, starting with a letter or digit.",
                            )
                        ],
                        verbose_name="Slurm GPU type",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        limit_choices_to={"parent__isnull": True},
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="mig_profiles",
                        to="gpus.gputype",
                        verbose_name="parent GPU",
                    ),
                ),
            ],
            options={
                "verbose_name": "GPU model",
                "verbose_name_plural": "GPU models",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Formula",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "fp32_coefficient",
                    models.DecimalField(
                        decimal_places=3,
                        default=Decimal("1.6"),
                        max_digits=5,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="FP32 coefficient",
                    ),
                ),
                (
                    "fp16_coefficient",
                    models.DecimalField(
                        decimal_places=3,
                        default=Decimal("1.6"),
                        max_digits=5,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="FP16 coefficient",
                    ),
                ),
                (
                    "memory_coefficient",
                    models.DecimalField(
                        decimal_places=3,
                        default=Decimal("0.8"),
                        max_digits=5,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="memory coefficient",
                    ),
                ),
                (
                    "reference",
                    models.ForeignKey(
                        blank=True,
                        help_text="Scores are relative to this model. If empty, the figures of the A100-40gb are used.",
                        limit_choices_to={"parent__isnull": True},
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="gpus.gputype",
                        verbose_name="reference GPU",
                    ),
                ),
            ],
            options={
                "verbose_name": "RGU formula",
                "verbose_name_plural": "RGU formula",
            },
        ),
        migrations.CreateModel(
            name="Availability",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1990),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                        verbose_name="year",
                    ),
                ),
                (
                    "available",
                    models.CharField(
                        choices=[("yes", "Yes"), ("no", "No"), ("unknown", "Not yet known")],
                        default="unknown",
                        max_length=7,
                        verbose_name="available",
                    ),
                ),
                (
                    "allocatable",
                    models.BooleanField(
                        blank=True,
                        help_text="Whether competitions allocate it for that year.",
                        null=True,
                        verbose_name="allocatable",
                    ),
                ),
                (
                    "gpu_type",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="availabilities",
                        to="gpus.gputype",
                        verbose_name="GPU model",
                    ),
                ),
            ],
            options={
                "verbose_name": "availability",
                "verbose_name_plural": "availability by year",
                "ordering": ["year"],
            },
        ),
        migrations.CreateModel(
            name="MigProfile",
            fields=[],
            options={
                "verbose_name": "MIG instance",
                "verbose_name_plural": "MIG instances",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("gpus.gputype",),
        ),
        migrations.CreateModel(
            name="Pool",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "nodes",
                    models.PositiveIntegerField(
                        validators=[
                            gpus.models.validators.above_zero,
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="nodes",
                    ),
                ),
                (
                    "gpus_per_node",
                    models.PositiveSmallIntegerField(
                        validators=[
                            gpus.models.validators.above_zero,
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="GPUs per node",
                    ),
                ),
                (
                    "cores_per_gpu",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=6,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="cores per GPU",
                    ),
                ),
                (
                    "memory_gb_per_gpu",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=8,
                        validators=[gpus.models.validators.above_zero],
                        verbose_name="system memory per GPU (GB)",
                    ),
                ),
                (
                    "slurm_type",
                    models.CharField(
                        blank=True,
                        max_length=80,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9][A-Za-z0-9_.-]*\\Z",
                                "Use only unaccented letters, digits, dots, hyphens and underscores, starting with a letter or digit.",
                            )
                        ],
                        verbose_name="Slurm GPU type",
                    ),
                ),
                ("offers_mig", models.BooleanField(default=False, verbose_name="offers MIG")),
                (
                    "cluster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pools",
                        to="gpus.cluster",
                        verbose_name="cluster",
                    ),
                ),
                (
                    "gpu_type",
                    models.ForeignKey(
                        limit_choices_to={"parent__isnull": True},
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pools",
                        to="gpus.gputype",
                        verbose_name="GPU model",
                    ),
                ),
            ],
            options={
                "verbose_name": "pool",
                "verbose_name_plural": "pools",
                "ordering": ["cluster__name", "gpu_type__name"],
            },
        ),
        migrations.AddField(
            model_name="cluster",
            name="default_pool",
            field=models.ForeignKey(
                blank=True,
                help_text="Jobs that name no GPU type are charged to it. A cluster with one pool needs none.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="gpus.pool",
                verbose_name="default pool",
            ),
        ),
        migrations.AddConstraint(
            model_name="gputype",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="gputype_name_any_case",
                violation_error_message="A GPU model or MIG instance already has this name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="gputype",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("compute_capability__gt", 0), ("compute_capability__isnull", True), _connector="OR"
                    ),
                    models.Q(("fp32_tflops__gt", 0), ("fp32_tflops__isnull", True), _connector="OR"),
                    models.Q(
                        ("fp16_tensor_tflops__gt", 0), ("fp16_tensor_tflops__isnull", True), _connector="OR"
                    ),
                    models.Q(("fp64_tflops__gt", 0), ("fp64_tflops__isnull", True), _connector="OR"),
                    models.Q(("cores__gt", 0), ("cores__isnull", True), _connector="OR"),
                    models.Q(("memory_gb__gt", 0), ("memory_gb__isnull", True), _connector="OR"),
                    models.Q(
                        ("usable_memory_gb__gt", 0), ("usable_memory_gb__isnull", True), _connector="OR"
                    ),
                    models.Q(("bandwidth_gb_s__gt", 0), ("bandwidth_gb_s__isnull", True), _connector="OR"),
                    models.Q(("watts__gt", 0), ("watts__isnull", True), _connector="OR"),
                    models.Q(("price__gt", 0), ("price__isnull", True), _connector="OR"),
                    models.Q(("published_rgu__gt", 0), ("published_rgu__isnull", True), _connector="OR"),
                ),
                name="gputype_figures_above_zero",
                violation_error_message="Every figure must be above zero, or left empty.",
            ),
        ),
        migrations.AddConstraint(
            model_name="gputype",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("usable_memory_gb__isnull", True),
                    ("memory_gb__isnull", True),
                    ("usable_memory_gb__lte", models.F("memory_gb")),
                    _connector="OR",
                ),
                name="gputype_usable_within_nominal",
                violation_error_message="Usable memory cannot exceed the nominal memory.",
            ),
        ),
        migrations.AddConstraint(
            model_name="gputype",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("parent__isnull", True),
                    models.Q(
                        ("compute_slices__gt", 0),
                        ("compute_slices__isnull", False),
                        ("compute_slices__lte", models.F("of_slices")),
                        ("memory_gb__isnull", False),
                        ("of_slices__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="gputype_mig_is_a_part",
                violation_error_message="A MIG instance needs its memory and slices, and no more slices than the whole GPU has.",
            ),
        ),
        migrations.AddConstraint(
            model_name="formula",
            constraint=models.CheckConstraint(condition=models.Q(("id", 1)), name="formula_one_row"),
        ),
        migrations.AddConstraint(
            model_name="formula",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("fp16_coefficient__gte", 0),
                    ("fp32_coefficient__gte", 0),
                    ("memory_coefficient__gte", 0),
                    models.Q(
                        ("fp16_coefficient", 0),
                        ("fp32_coefficient", 0),
                        ("memory_coefficient", 0),
                        _negated=True,
                    ),
                ),
                name="formula_has_a_term",
                violation_error_message="At least one coefficient must be above zero, and none below.",
            ),
        ),
        migrations.AddConstraint(
            model_name="availability",
            constraint=models.UniqueConstraint(fields=("gpu_type", "year"), name="availability_once_a_year"),
        ),
        migrations.AddConstraint(
            model_name="pool",
            constraint=models.UniqueConstraint(
                fields=("cluster", "gpu_type"), name="pool_one_for_each_model"
            ),
        ),
        migrations.AddConstraint(
            model_name="pool",
            constraint=models.UniqueConstraint(
                condition=models.Q(("slurm_type", ""), _negated=True),
                fields=("cluster", "slurm_type"),
                name="pool_one_for_each_slurm_type",
                violation_error_message="Another pool of this cluster has the same Slurm GPU type.",
            ),
        ),
        migrations.AddConstraint(
            model_name="pool",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("cores_per_gpu__gt", 0),
                    ("gpus_per_node__gt", 0),
                    ("memory_gb_per_gpu__gt", 0),
                    ("nodes__gt", 0),
                ),
                name="pool_figures_above_zero",
                violation_error_message="Nodes, GPUs, cores and memory must be above zero.",
            ),
        ),
    ]
