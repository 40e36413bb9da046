import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
import pgvector.django.halfvec
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("emendo", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        pgvector.django.VectorExtension(),
        migrations.CreateModel(
            name="GoldenLoad",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.CharField(blank=True, max_length=100)),
                ("loaded_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Remote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=2000, unique=True)),
                ("cursor", models.DateTimeField(blank=True, null=True)),
                ("pulled_at", models.DateTimeField(blank=True, null=True)),
                ("last_error", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Encoder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=500, unique=True)),
                ("dimensions", models.PositiveSmallIntegerField()),
                ("active", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("active", True)),
                        fields=("active",),
                        name="one_active_encoder",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Feedback",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entity_type", models.CharField(max_length=64)),
                ("entity_text", models.TextField()),
                (
                    "verdict",
                    models.CharField(
                        choices=[("accept", "Accept"), ("reject", "Reject")], max_length=8
                    ),
                ),
                (
                    "reason_category",
                    models.CharField(blank=True, max_length=100, verbose_name="reason"),
                ),
                ("user_notes", models.TextField(blank=True, verbose_name="notes")),
                (
                    "source_id",
                    models.CharField(blank=True, help_text="The sender's own id.", max_length=200),
                ),
                ("reviewer", models.CharField(blank=True, max_length=200)),
                ("external_id", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(help_text="When the decision was made.")),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("golden", "Golden set"),
                            ("review", "Review"),
                            ("sync", "Sync"),
                            ("pull", "Pull"),
                            ("import", "Import"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "identity",
                    models.CharField(
                        help_text="Of the external id, else the content.", max_length=32
                    ),
                ),
                (
                    "digest",
                    models.CharField(
                        help_text="Of all that was sent, to know a replay.", max_length=32
                    ),
                ),
                (
                    "fingerprint",
                    models.CharField(help_text="Of the normalised text.", max_length=32),
                ),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("teaching", "Teaching"),
                            ("local", "About one transcript only"),
                            ("replaced", "Replaced by a later decision"),
                            ("outranked", "Outranked by a reviewer"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=16,
                    ),
                ),
                ("withdrawn_at", models.DateTimeField(blank=True, null=True)),
                ("updated_at", models.DateTimeField(db_index=True)),
                ("awaits_rescreen", models.BooleanField(default=True)),
                (
                    "entities_changed",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Stored entities that its latest change re-screened to a new result.",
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
                (
                    "token",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="emendo.apitoken",
                    ),
                ),
                (
                    "withdrawn_by",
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
                "verbose_name_plural": "feedback",
            },
        ),
        migrations.CreateModel(
            name="InboxItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("payload", models.TextField(help_text="The item, as JSON.")),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("golden", "Golden set"),
                            ("review", "Review"),
                            ("sync", "Sync"),
                            ("pull", "Pull"),
                            ("import", "Import"),
                        ],
                        max_length=8,
                    ),
                ),
                ("identity", models.CharField(blank=True, max_length=32)),
                ("digest", models.CharField(max_length=32)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("processed", "Processed"),
                            ("failed", "Failed"),
                        ],
                        default="pending",
                        max_length=16,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("received_at", models.DateTimeField()),
                ("processed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "token",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="emendo.apitoken",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reason",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entity_type",
                    models.SlugField(blank=True, help_text="Blank for every type.", max_length=64),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[("accept", "Accept"), ("reject", "Reject")], max_length=8
                    ),
                ),
                ("code", models.SlugField(max_length=100)),
                ("label", models.CharField(max_length=100)),
                (
                    "teaches",
                    models.BooleanField(
                        default=True,
                        help_text="Off for a reason that concerns one transcript only.",
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                "ordering": ("position", "id"),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("entity_type", "verdict", "code"), name="one_reason"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Shelf",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entity_type", models.CharField(max_length=64)),
                (
                    "verdict",
                    models.CharField(
                        choices=[("accept", "Accept"), ("reject", "Reject")], max_length=8
                    ),
                ),
                ("indexed", models.BooleanField(default=False)),
                (
                    "encoder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="feedback.encoder"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FeedbackVector",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("vector", pgvector.django.halfvec.HalfVectorField()),
                (
                    "frames",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.IntegerField(),
                        help_text="Of a short rejected claim.",
                        null=True,
                        size=None,
                    ),
                ),
                (
                    "feedback",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vectors",
                        to="feedback.feedback",
                    ),
                ),
                (
                    "shelf",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vectors",
                        to="feedback.shelf",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TasteModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entity_type", models.CharField(max_length=64)),
                ("active", models.BooleanField(default=True)),
                ("parameters", models.JSONField(default=dict)),
                (
                    "vector_ids",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(), default=list, size=None
                    ),
                ),
                ("example_count", models.PositiveIntegerField(verbose_name="examples")),
                ("threshold", models.FloatField(help_text="A keep score below this is flagged.")),
                (
                    "caught",
                    models.FloatField(help_text="Share of rejects flagged, in cross-validation."),
                ),
                (
                    "lost",
                    models.FloatField(help_text="Share of accepts flagged, in cross-validation."),
                ),
                (
                    "on_decisions",
                    models.BooleanField(
                        default=False,
                        help_text="If not, the shares come from golden examples, which are easier than real text.",
                        verbose_name="measured on decisions",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "encoder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="feedback.encoder"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="feedback",
            index=models.Index(fields=["fingerprint"], name="feedback_by_text"),
        ),
        migrations.AddIndex(
            model_name="feedback",
            index=models.Index(
                condition=models.Q(("awaits_rescreen", True)),
                fields=["id"],
                name="feedback_changes",
            ),
        ),
        migrations.AddConstraint(
            model_name="feedback",
            constraint=models.UniqueConstraint(
                fields=("identity", "origin", "owner"),
                name="one_feedback_per_identity",
                nulls_distinct=False,
            ),
        ),
        migrations.AddIndex(
            model_name="inboxitem",
            index=models.Index(
                condition=models.Q(("status", "pending")), fields=["id"], name="inbox_next"
            ),
        ),
        migrations.AddIndex(
            model_name="inboxitem",
            index=models.Index(
                condition=models.Q(("status", "pending")), fields=["identity"], name="inbox_replay"
            ),
        ),
        migrations.AddConstraint(
            model_name="shelf",
            constraint=models.UniqueConstraint(
                fields=("encoder", "entity_type", "verdict"), name="one_shelf"
            ),
        ),
        migrations.AddIndex(
            model_name="feedbackvector",
            index=django.contrib.postgres.indexes.GinIndex(
                condition=models.Q(("frames__isnull", False)),
                fastupdate=False,
                fields=["frames"],
                name="vector_frames",
            ),
        ),
        migrations.AddConstraint(
            model_name="feedbackvector",
            constraint=models.UniqueConstraint(fields=("feedback", "shelf"), name="one_vector"),
        ),
        migrations.AddConstraint(
            model_name="tastemodel",
            constraint=models.UniqueConstraint(
                condition=models.Q(("active", True)),
                fields=("encoder", "entity_type"),
                name="one_active_taste",
            ),
        ),
    ]
