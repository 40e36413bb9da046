import uuid

import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
import pgvector.django.halfvec
import pgvector.django.vector
from django.conf import settings
from django.db import migrations, models

import corrections.models.index


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("emendo", "0001_initial"),
        ("feedback", "0002_reasons"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Category",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True)),
            ],
            options={
                "verbose_name_plural": "categories",
                "ordering": ("name",),
            },
        ),
        migrations.CreateModel(
            name="Follower",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64, unique=True)),
                ("revision", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("query", models.TextField(verbose_name="question")),
                ("wrong_answer", models.TextField(blank=True)),
                ("correction", models.TextField()),
                ("answer", models.TextField(help_text="The correction as the chat would give it.")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("verified", "Verified"),
                            ("disputed", "Disputed"),
                            ("uncertain", "Uncertain"),
                            ("pending", "Pending"),
                        ],
                        db_index=True,
                        default="pending",
                        max_length=16,
                    ),
                ),
                (
                    "basis",
                    models.CharField(
                        choices=[
                            ("evidence", "Facts and documents"),
                            ("model", "A model's word alone"),
                            ("moderator", "A moderator's ruling"),
                            ("none", "Nothing yet"),
                        ],
                        default="none",
                        max_length=16,
                        verbose_name="rests on",
                    ),
                ),
                ("reasoning", models.TextField(blank=True)),
                ("confidence", models.FloatField(default=0)),
                ("answers_question", models.BooleanField(default=True)),
                ("ruled_at", models.DateTimeField(blank=True, null=True)),
                (
                    "alert",
                    models.TextField(
                        blank=True, help_text="What has happened since a moderator's ruling."
                    ),
                ),
                ("engine", models.CharField(blank=True, max_length=16)),
                ("model", models.CharField(blank=True, max_length=200)),
                (
                    "revision",
                    models.BigIntegerField(default=0, help_text="Of the facts, when last checked."),
                ),
                ("question_fingerprint", models.CharField(db_index=True, max_length=32)),
                ("question_vector", pgvector.django.vector.VectorField(null=True)),
                ("answer_vector", pgvector.django.vector.VectorField(null=True)),
                ("encoder", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="received")),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="sent by",
                    ),
                ),
                (
                    "prompts",
                    models.ManyToManyField(
                        blank=True, related_name="corrections", to="emendo.promptversion"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CorrectionEvent",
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
                            ("verified", "Verified"),
                            ("disputed", "Disputed"),
                            ("uncertain", "Uncertain"),
                            ("pending", "Pending"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "basis",
                    models.CharField(
                        choices=[
                            ("evidence", "Facts and documents"),
                            ("model", "A model's word alone"),
                            ("moderator", "A moderator's ruling"),
                            ("none", "Nothing yet"),
                        ],
                        max_length=16,
                    ),
                ),
                ("reasoning", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "correction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="corrections.correction",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.URLField(max_length=2000, verbose_name="URL")),
                ("text", models.TextField()),
                ("title", models.CharField(blank=True, max_length=500)),
                ("publisher", models.CharField(blank=True, max_length=200)),
                ("published", models.DateField(blank=True, null=True)),
                ("digest", models.CharField(help_text="Of the URL and the text.", max_length=64)),
                ("indexed_with", models.CharField(blank=True, db_index=True, max_length=500)),
                ("is_sample", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("withdrawn_at", models.DateTimeField(blank=True, null=True)),
                (
                    "added_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Fact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("claim", models.TextField()),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("true", "True"),
                            ("false", "False"),
                            ("misleading", "Misleading"),
                        ],
                        max_length=16,
                    ),
                ),
                ("fact", models.TextField(blank=True, verbose_name="what is so")),
                (
                    "sources",
                    models.JSONField(
                        default=list, help_text="Each: url, title, excerpt, published."
                    ),
                ),
                ("valid_from", models.DateField(blank=True, null=True)),
                ("valid_until", models.DateField(blank=True, help_text="Inclusive.", null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("active", "Active"),
                            ("superseded", "Superseded"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        db_index=True,
                        default="draft",
                        max_length=16,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True, help_text="What a person must settle before approval."
                    ),
                ),
                (
                    "provenance",
                    models.CharField(
                        choices=[
                            ("import", "Import"),
                            ("api", "API"),
                            ("moderator", "Moderator"),
                            ("research", "Research"),
                            ("correction", "Correction"),
                            ("proposal", "Proposal"),
                        ],
                        max_length=16,
                    ),
                ),
                ("external_id", models.CharField(blank=True, max_length=200)),
                ("approved_at", models.DateTimeField(blank=True, null=True)),
                ("is_sample", models.BooleanField(default=False)),
                ("fingerprint", models.CharField(blank=True, db_index=True, max_length=32)),
                ("import_digest", models.CharField(blank=True, db_index=True, max_length=32)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(auto_now=True, db_index=True)),
                (
                    "approver",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "category",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="corrections.category",
                    ),
                ),
                (
                    "superseded_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="supersedes",
                        to="corrections.fact",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="correction",
            name="fact",
            field=models.ForeignKey(
                blank=True,
                help_text="Drafted from it.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="corrections.fact",
            ),
        ),
        migrations.CreateModel(
            name="FactEvent",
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
                            ("drafted", "Drafted"),
                            ("approved", "Approved"),
                            ("revised", "Revised"),
                            ("reworded", "Reworded"),
                            ("superseded", "Superseded"),
                            ("reinstated", "Reinstated"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=16,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("content", models.JSONField(help_text="The fact as it stood afterwards.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "fact",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="corrections.fact",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="FactIndex",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.BigIntegerField(default=0)),
                ("stamp", models.UUIDField(default=uuid.uuid4)),
                (
                    "encoder",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="feedback.encoder",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FactText",
            fields=[
                (
                    "id",
                    models.BigIntegerField(
                        default=corrections.models.index.random_id,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("is_sample", models.BooleanField()),
                (
                    "is_claim",
                    models.BooleanField(help_text="The claim or a wording, and not what is so."),
                ),
                ("text", models.TextField()),
                ("fingerprint", models.CharField(db_index=True, max_length=32)),
                ("vector", models.BinaryField(help_text="Little-endian 16-bit floats.")),
                (
                    "fact",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corrections.fact",
                    ),
                ),
                (
                    "index",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="texts",
                        to="corrections.factindex",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ground",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "correction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grounds",
                        to="corrections.correction",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="grounds",
                        to="corrections.document",
                    ),
                ),
                (
                    "fact",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="grounds",
                        to="corrections.fact",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="PaidAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("group", models.CharField(max_length=200)),
                (
                    "question",
                    models.CharField(help_text="A digest of all that was asked.", max_length=64),
                ),
                ("answer", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "question"), name="one_paid_answer")
                ],
            },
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
                ("text", models.TextField()),
                (
                    "is_asserted",
                    models.BooleanField(help_text="Not merely quoted, asked or rebutted."),
                ),
                (
                    "terms",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                ("vector", pgvector.django.halfvec.HalfVectorField()),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="corrections.document",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Research",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("claim", models.TextField()),
                ("fingerprint", models.CharField(db_index=True, max_length=32)),
                ("said_on", models.DateField(blank=True, null=True)),
                ("is_sample", models.BooleanField(default=False)),
                ("wants_draft", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("complete", "Complete"),
                            ("incomplete", "Incomplete"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=16,
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("true", "True"),
                            ("false", "False"),
                            ("misleading", "Misleading"),
                            ("unverified", "Unverified"),
                        ],
                        default="unverified",
                        max_length=16,
                    ),
                ),
                ("confidence", models.FloatField(default=0)),
                ("summary", models.TextField(blank=True)),
                (
                    "attempts",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Angles that were searched."
                    ),
                ),
                ("sources", models.JSONField(default=list)),
                (
                    "tried",
                    models.JSONField(
                        default=list, help_text="Each: provider, angle, query, found, error."
                    ),
                ),
                ("unread", models.JSONField(default=list, help_text="Each: url, error.")),
                ("is_time_bound", models.BooleanField(default=False)),
                ("engine", models.CharField(blank=True, max_length=16)),
                ("model", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "fact",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="research",
                        to="corrections.fact",
                    ),
                ),
                (
                    "prompt_version",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="emendo.promptversion",
                    ),
                ),
                (
                    "requested_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "research",
            },
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "domain",
                    models.CharField(
                        help_text="Such as reuters.com or gov.uk. It covers subdomains; the longest match wins.",
                        max_length=253,
                        unique=True,
                        verbose_name="domain or ending",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("government", "Government"),
                            ("university", "University"),
                            ("journal", "Journal"),
                            ("fact-checker", "Fact-checker"),
                            ("wire service", "Wire Service"),
                            ("news", "News"),
                            ("reference", "Reference"),
                            ("self-published", "Self-published"),
                            ("satire", "Satire"),
                            ("other", "Other"),
                        ],
                        default="other",
                        max_length=16,
                    ),
                ),
                (
                    "score",
                    models.FloatField(
                        help_text="From 0 to 1.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="credibility",
                    ),
                ),
                (
                    "owner",
                    models.CharField(
                        blank=True,
                        help_text="Sites with the same owner count as one source.",
                        max_length=200,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "credibility of sites",
                "ordering": ("domain",),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("score__range", (0, 1))), name="site_score_is_a_share"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Turn",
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
                            ("question", "Question"),
                            ("objection", "Objection"),
                            ("correction", "Correction"),
                        ],
                        max_length=16,
                    ),
                ),
                ("message", models.TextField()),
                (
                    "body",
                    models.TextField(help_text="The reply, without its citations and its caveat."),
                ),
                ("citations", models.JSONField(default=list, help_text="Each: kind, id, urls.")),
                ("caveat", models.TextField(blank=True)),
                ("engine", models.CharField(blank=True, max_length=16)),
                ("model", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="corrections.conversation",
                    ),
                ),
                (
                    "correction",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="corrections.correction",
                    ),
                ),
                (
                    "prompt",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="emendo.promptversion",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Wording",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("fingerprint", models.CharField(max_length=32)),
                ("withdrawn_at", models.DateTimeField(blank=True, null=True)),
                (
                    "fact",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wordings",
                        to="corrections.fact",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(fields=("digest", "is_sample"), name="one_document"),
        ),
        migrations.AddConstraint(
            model_name="fact",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "active"), _negated=True),
                    models.Q(
                        models.Q(("verdict", ""), _negated=True),
                        models.Q(("sources", []), _negated=True),
                        ("approved_at__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="active_fact_is_sourced_and_approved",
            ),
        ),
        migrations.AddConstraint(
            model_name="fact",
            constraint=models.CheckConstraint(
                condition=models.Q(("valid_from__lte", models.F("valid_until"))),
                name="fact_dates_in_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="fact",
            constraint=models.UniqueConstraint(
                condition=models.Q(("external_id", ""), _negated=True),
                fields=("external_id", "author", "is_sample"),
                name="one_fact_per_external_id",
                nulls_distinct=False,
            ),
        ),
        migrations.AddConstraint(
            model_name="correction",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("basis", "none"), ("status__in", ["verified", "disputed"]), _negated=True
                ),
                name="settled_correction_has_a_basis",
            ),
        ),
        migrations.AddConstraint(
            model_name="ground",
            constraint=models.CheckConstraint(
                condition=models.Q(("fact", None), ("document", None), _connector="XOR"),
                name="ground_is_a_fact_or_a_document",
            ),
        ),
        migrations.AddConstraint(
            model_name="research",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["queued", "running"])),
                fields=("fingerprint", "said_on", "is_sample"),
                name="one_open_research",
                nulls_distinct=False,
            ),
        ),
        migrations.AddConstraint(
            model_name="research",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("status", "complete"),
                        models.Q(("verdict", "unverified"), _negated=True),
                        models.Q(("sources", []), _negated=True),
                    ),
                    models.Q(
                        models.Q(("status", "complete"), _negated=True), ("verdict", "unverified")
                    ),
                    _connector="OR",
                ),
                name="only_complete_research_has_a_verdict",
            ),
        ),
        migrations.AddConstraint(
            model_name="wording",
            constraint=models.UniqueConstraint(
                condition=models.Q(("withdrawn_at", None)),
                fields=("fact", "fingerprint"),
                name="one_wording",
            ),
        ),
    ]
