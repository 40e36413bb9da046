import django.contrib.postgres.indexes
import django.contrib.postgres.search
import django.core.validators
import django.db.models.deletion
import django.db.models.expressions
import django.db.models.functions.comparison
import django.db.models.functions.math
import django.utils.timezone
import pgvector.django.halfvec
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corrections", "0001_initial"),
        ("emendo", "0001_initial"),
        ("feedback", "0002_reasons"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(help_text="The snippet's, when it was checked.")),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("false", "False"),
                            ("misleading", "Misleading"),
                            ("true", "True"),
                            ("opinion", "Opinion"),
                            ("unverified", "Unverified"),
                        ],
                        db_index=True,
                        max_length=16,
                    ),
                ),
                ("explanation", models.TextField(blank=True)),
                ("categories", models.JSONField(blank=True, default=list)),
                (
                    "output",
                    models.JSONField(
                        blank=True, help_text="A client's own result, as sent.", null=True
                    ),
                ),
                ("engine", models.CharField(max_length=16)),
                ("model", models.CharField(blank=True, max_length=1000)),
                (
                    "basis",
                    models.CharField(
                        blank=True,
                        help_text="A digest of all that the result depends on.",
                        max_length=32,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "facts",
                    models.ManyToManyField(
                        blank=True, related_name="analyses", to="corrections.fact"
                    ),
                ),
                (
                    "moderator",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "prompts",
                    models.ManyToManyField(
                        blank=True, related_name="analyses", to="emendo.promptversion"
                    ),
                ),
                (
                    "related_facts",
                    models.ManyToManyField(
                        blank=True, related_name="related_analyses", to="corrections.fact"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "analyses",
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[("accept", "Accept"), ("reject", "Reject")], max_length=8
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=100)),
                ("notes", models.TextField(blank=True)),
                ("undone", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "feedback",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="decisions",
                        to="feedback.feedback",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "current",
                    models.BooleanField(
                        default=True, help_text="Off once a later run does not find it."
                    ),
                ),
                ("edited", models.BooleanField(default=False)),
                (
                    "entity_type",
                    models.CharField(
                        choices=[
                            ("claim", "Claim"),
                            ("person", "Person"),
                            ("organization", "Organization"),
                            ("jargon", "Jargon"),
                            ("concept", "Concept"),
                        ],
                        max_length=16,
                        verbose_name="type",
                    ),
                ),
                (
                    "extracted_type",
                    models.CharField(
                        choices=[
                            ("claim", "Claim"),
                            ("person", "Person"),
                            ("organization", "Organization"),
                            ("jargon", "Jargon"),
                            ("concept", "Concept"),
                        ],
                        max_length=16,
                    ),
                ),
                ("text", models.TextField(max_length=5000)),
                ("extracted_text", models.TextField()),
                (
                    "base_importance",
                    models.FloatField(
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(10.0),
                        ],
                        verbose_name="importance before any boost",
                    ),
                ),
                ("mentions", models.PositiveIntegerField(default=1)),
                (
                    "claim_type",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("factual", "Factual"),
                            ("causal", "Causal"),
                            ("normative", "Normative"),
                            ("forecast", "Forecast"),
                            ("definition", "Definition"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "stance",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("asserts", "Asserts"),
                            ("reports", "Reports"),
                            ("questions", "Questions"),
                            ("disputes", "Disputes"),
                        ],
                        max_length=16,
                    ),
                ),
                ("domain", models.CharField(blank=True)),
                ("role", models.CharField(blank=True)),
                ("definition", models.TextField(blank=True)),
                ("quote", models.TextField()),
                ("quote_start", models.PositiveIntegerField(blank=True, null=True)),
                ("quote_end", models.PositiveIntegerField(blank=True, null=True)),
                ("speaker", models.TextField(blank=True)),
                (
                    "start",
                    models.FloatField(
                        blank=True, help_text="Seconds into the recording.", null=True
                    ),
                ),
                (
                    "taste_action",
                    models.CharField(
                        choices=[
                            ("discard", "Discard"),
                            ("flag", "Flag"),
                            ("keep", "Keep"),
                            ("boost", "Boost"),
                        ],
                        default="keep",
                        max_length=8,
                    ),
                ),
                ("taste_reason", models.TextField(blank=True)),
                ("similarity", models.FloatField(blank=True, null=True)),
                ("keep_score", models.FloatField(blank=True, null=True)),
                ("vector", models.BinaryField(default=bytes)),
                (
                    "critic_check",
                    models.CharField(
                        choices=[
                            ("approved", "Approved"),
                            ("flagged", "Flagged"),
                            ("overridden", "Overridden"),
                            ("unchecked", "Unchecked"),
                            ("skipped", "Skipped"),
                        ],
                        default="skipped",
                        max_length=16,
                        verbose_name="check",
                    ),
                ),
                ("critic_reason", models.TextField(blank=True)),
                (
                    "lot",
                    models.FloatField(
                        db_default=django.db.models.functions.math.Random(),
                        editable=False,
                        help_text="For random draws.",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("kept", "Kept"),
                            ("flagged", "Flagged"),
                            ("discarded", "Discarded"),
                        ],
                        max_length=16,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("importance", models.FloatField()),
                (
                    "decision",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="extraction.decision",
                    ),
                ),
                (
                    "encoder",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="feedback.encoder",
                    ),
                ),
                (
                    "matched",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="feedback.feedback",
                    ),
                ),
                (
                    "taste_model",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="feedback.tastemodel",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entities",
            },
        ),
        migrations.AddField(
            model_name="decision",
            name="entity",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="decisions",
                to="extraction.entity",
            ),
        ),
        migrations.CreateModel(
            name="ReviewLease",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "scope",
                    models.CharField(
                        blank=True, help_text="The part of the queue.", max_length=100
                    ),
                ),
                ("ends_at", models.DateTimeField()),
                (
                    "entity",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="extraction.entity",
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("engine", models.CharField(max_length=16)),
                ("model", models.CharField(max_length=1000)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("processing", "Processing"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("extract", "Extract"),
                            ("taste", "Taste"),
                            ("critic", "Critic"),
                            ("factcheck", "Fact-check"),
                            ("synthesis", "Synthesis"),
                        ],
                        default="extract",
                        max_length=16,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("warnings", models.JSONField(default=list)),
                (
                    "stats",
                    models.JSONField(default=dict, help_text="Counts and seconds for each stage."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("prompts", models.ManyToManyField(blank=True, to="emendo.promptversion")),
            ],
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                ("done", models.BooleanField(default=False)),
                ("findings", models.JSONField(default=list)),
                ("refusal", models.TextField(blank=True)),
                ("stats", models.JSONField(default=dict)),
                (
                    "examples",
                    models.ManyToManyField(blank=True, related_name="+", to="feedback.feedback"),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="extraction.run",
                    ),
                ),
            ],
            options={
                "ordering": ("run", "start"),
            },
        ),
        migrations.AddField(
            model_name="entity",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entities",
                to="extraction.run",
            ),
        ),
        migrations.CreateModel(
            name="Snippet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("context", models.TextField(blank=True)),
                ("recorded_at", models.DateTimeField(blank=True, null=True)),
                (
                    "stance",
                    models.CharField(
                        blank=True, help_text="As extraction found it.", max_length=16
                    ),
                ),
                ("external_id", models.CharField(blank=True, max_length=200)),
                (
                    "stage",
                    models.CharField(
                        blank=True, help_text="Of a client's own pipeline.", max_length=64
                    ),
                ),
                ("is_sample", models.BooleanField(default=False)),
                (
                    "engine",
                    models.CharField(
                        blank=True, help_text="The one that checks it.", max_length=16
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("processing", "Processing"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                (
                    "batch",
                    models.CharField(
                        blank=True, help_text="The job that is to check it.", max_length=32
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("vector", pgvector.django.halfvec.HalfVectorField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "analysis",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="extraction.analysis",
                    ),
                ),
                (
                    "encoder",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="feedback.encoder",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entity",
            name="snippet",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="extraction.snippet",
            ),
        ),
        migrations.AddField(
            model_name="analysis",
            name="snippet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="analyses",
                to="extraction.snippet",
            ),
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "title",
                    models.CharField(
                        help_text="Its metadata's title, else its file name.", max_length=500
                    ),
                ),
                ("text", models.TextField()),
                (
                    "segments",
                    models.JSONField(help_text="[start, end, speaker, length] for each, in order."),
                ),
                ("metadata", models.JSONField(default=dict)),
                ("is_sample", models.BooleanField(default=False)),
                ("words_digest", models.CharField(blank=True, db_index=True, max_length=64)),
                ("turns_digest", models.CharField(blank=True, max_length=64)),
                ("given_date", models.DateField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.OneToOneField(
                        help_text="The latest.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="extraction.run",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="run",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="runs",
                to="extraction.source",
            ),
        ),
        migrations.CreateModel(
            name="Point",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("summary", "Summary"), ("theme", "Theme")], max_length=8
                    ),
                ),
                ("text", models.TextField()),
                ("claims", models.ManyToManyField(related_name="points", to="extraction.entity")),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="points",
                        to="extraction.source",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.AddField(
            model_name="entity",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entities",
                to="extraction.source",
            ),
        ),
        migrations.CreateModel(
            name="SpotCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("kept", "Kept"),
                            ("flagged", "Flagged"),
                            ("discarded", "Discarded"),
                        ],
                        help_text="What taste made of it.",
                        max_length=16,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "entity",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spot_check",
                        to="extraction.entity",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReviewStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("accepted", "Accepted"),
                            ("rejected", "Rejected"),
                            ("skipped", "Skipped"),
                            ("reported", "Reported as false"),
                        ],
                        max_length=8,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "decision",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="extraction.decision",
                    ),
                ),
                (
                    "entity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="extraction.entity",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["user", "created_at"], name="step_recent"),
                    models.Index(
                        condition=models.Q(("kind", "reported")),
                        fields=["entity"],
                        name="step_reported",
                    ),
                ],
            },
        ),
        migrations.AddIndex(
            model_name="snippet",
            index=models.Index(
                condition=models.Q(("status", "done"), _negated=True),
                fields=["batch"],
                name="snippet_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="snippet",
            constraint=models.UniqueConstraint(
                condition=models.Q(("external_id", ""), _negated=True),
                fields=("owner", "external_id"),
                name="one_snippet_per_external_id",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["queued", "processing"])),
                fields=("source",),
                name="one_live_run",
            ),
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(
                models.F("state"),
                models.OrderBy(
                    django.db.models.expressions.CombinedExpression(
                        django.db.models.expressions.CombinedExpression(
                            django.db.models.expressions.CombinedExpression(
                                models.F("importance"), "/", models.Value(10.0)
                            ),
                            "+",
                            models.Value(1.0),
                        ),
                        "-",
                        django.db.models.functions.math.Abs(
                            django.db.models.expressions.CombinedExpression(
                                django.db.models.expressions.CombinedExpression(
                                    django.db.models.functions.comparison.Coalesce(
                                        "keep_score", 0.5
                                    ),
                                    "*",
                                    models.Value(2.0),
                                ),
                                "-",
                                models.Value(1.0),
                            )
                        ),
                    ),
                    descending=True,
                ),
                models.F("id"),
                models.F("entity_type"),
                condition=models.Q(("current", True), ("decision", None)),
                name="entity_queue",
            ),
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(
                condition=models.Q(("current", True), ("decision", None)),
                fields=["taste_action", "lot", "source"],
                name="entity_draw",
            ),
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(
                fields=["id", "current", "state", "entity_type", "critic_check", "decision"],
                name="entity_filters",
            ),
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(
                condition=models.Q(("decision__isnull", False)),
                fields=["decision", "taste_action", "source"],
                name="entity_decided",
            ),
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(
                django.db.models.functions.comparison.Coalesce("keep_score", -1.0),
                models.F("id"),
                models.F("state"),
                models.F("entity_type"),
                name="entity_by_score",
            ),
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(
                fields=["importance", "id", "state", "entity_type"], name="entity_by_importance"
            ),
        ),
        migrations.AddIndex(
            model_name="entity",
            index=django.contrib.postgres.indexes.GinIndex(
                django.contrib.postgres.search.SearchVector("text", config="simple"),
                name="entity_words",
            ),
        ),
    ]
