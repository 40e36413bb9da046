import django.contrib.postgres.fields
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corrections", "0001_initial"),
        ("emendo", "0001_initial"),
        ("extraction", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("signature", models.CharField(max_length=80, unique=True)),
                ("signed_at", models.DateTimeField(db_index=True)),
            ],
            options={
                "verbose_name_plural": "deliveries",
            },
        ),
        migrations.CreateModel(
            name="Pipeline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stage", models.SlugField(max_length=64, unique=True)),
                ("url", models.TextField()),
                (
                    "secret",
                    models.CharField(
                        help_text="Signs each call, so it is kept as it is.", max_length=200
                    ),
                ),
                ("deterministic", models.BooleanField(default=False)),
                (
                    "cost_per_run",
                    models.DecimalField(
                        decimal_places=6,
                        default=0,
                        max_digits=12,
                        verbose_name="cost per run (USD)",
                    ),
                ),
                ("registered_at", models.DateTimeField(auto_now=True)),
                (
                    "registered_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "target",
                    models.CharField(
                        choices=[
                            ("factcheck", "Fact-checking"),
                            ("extraction", "Extraction"),
                            ("http", "A team's own pipeline"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        blank=True, help_text="Of a team's own pipeline.", max_length=64
                    ),
                ),
                (
                    "subject",
                    models.TextField(help_text="The reported text, or the rejections that recur."),
                ),
                ("subject_key", models.CharField(max_length=200)),
                (
                    "case_ids",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(),
                        help_text="The target's cases that were complained of, in order.",
                        size=None,
                    ),
                ),
                ("engine", models.CharField(max_length=16)),
                ("model", models.CharField(blank=True, max_length=200)),
                ("is_sample", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("researching", "Researching"),
                            ("proposing", "Proposing"),
                            ("experimenting", "Experimenting"),
                            ("evaluating", "Evaluating"),
                            ("awaiting_review", "Awaiting review"),
                            ("needs_human", "Needs a person"),
                            ("deployed", "Deployed"),
                            ("rejected", "Rejected"),
                            ("failed", "Failed"),
                            ("rolled_back", "Rolled back"),
                        ],
                        db_index=True,
                        default="pending",
                        max_length=16,
                    ),
                ),
                (
                    "turn",
                    models.PositiveIntegerField(default=0, help_text="Grows with every move."),
                ),
                (
                    "error_message",
                    models.TextField(blank=True, help_text="Why it waits, failed or was rejected."),
                ),
                (
                    "need",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("verdict", "Say what the verdict should be"),
                            ("evidence", "Add a source, or write the fact"),
                            ("change", "Write or edit the change"),
                            ("budget", "Allow more spending"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("upheld", "The verdict was right"),
                            ("not_reproduced", "The error did not come back"),
                            ("failed_test", "The change failed its test"),
                            ("settled", "A moderator gave the verdict"),
                            ("declined", "A moderator rejected it"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "stopped_at_step",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("pending", "Pending"),
                            ("researching", "Researching"),
                            ("proposing", "Proposing"),
                            ("experimenting", "Experimenting"),
                            ("evaluating", "Evaluating"),
                            ("awaiting_review", "Awaiting review"),
                            ("needs_human", "Needs a person"),
                            ("deployed", "Deployed"),
                            ("rejected", "Rejected"),
                            ("failed", "Failed"),
                            ("rolled_back", "Rolled back"),
                        ],
                        help_text="By a failure, or by its budget.",
                        max_length=16,
                    ),
                ),
                (
                    "priority",
                    models.CharField(
                        choices=[("high", "High"), ("medium", "Medium"), ("low", "Low")],
                        default="medium",
                        max_length=8,
                    ),
                ),
                ("intake", models.JSONField(blank=True, null=True)),
                (
                    "verification",
                    models.JSONField(blank=True, help_text="Of the user's correction.", null=True),
                ),
                ("research", models.JSONField(blank=True, null=True)),
                (
                    "finding",
                    models.JSONField(
                        blank=True, help_text="The fact that research supports.", null=True
                    ),
                ),
                (
                    "evidence_seen",
                    models.CharField(
                        blank=True,
                        help_text="A digest of the material that research had.",
                        max_length=64,
                    ),
                ),
                (
                    "expected_verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("false", "False"),
                            ("misleading", "Misleading"),
                            ("true", "True"),
                            ("opinion", "Opinion"),
                            ("unverified", "Unverified"),
                        ],
                        max_length=16,
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0, help_text="Of its changes.")),
                (
                    "type",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("factual_addition", "A fact"),
                            ("heuristic_update", "A heuristic"),
                            ("instruction_clarification", "An instruction"),
                            ("category_addition", "A category"),
                        ],
                        max_length=32,
                    ),
                ),
                ("expected_impact", models.TextField(blank=True)),
                (
                    "test_snippet_ids",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(), blank=True, default=list, size=None
                    ),
                ),
                ("refinement_count", models.PositiveSmallIntegerField(default=0)),
                (
                    "budgets",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="A person can allow another."
                    ),
                ),
                ("evaluation", models.JSONField(blank=True, null=True)),
                (
                    "similar_snippets",
                    models.JSONField(
                        blank=True, default=list, help_text="To redo. Each: id, text, similarity."
                    ),
                ),
                (
                    "estimated_impact",
                    models.PositiveIntegerField(
                        default=0, help_text="Stored results that it is expected to change."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(auto_now=True, db_index=True)),
                (
                    "resolved_at",
                    models.DateTimeField(blank=True, help_text="Deployed or rejected.", null=True),
                ),
                (
                    "approver",
                    models.ForeignKey(
                        blank=True,
                        help_text="Whose approval waits on a fresh test.",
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
                        help_text="The moderator who wrote the present changes. Empty if the engine did.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "expected_by",
                    models.ForeignKey(
                        blank=True,
                        help_text="The moderator who gave the expected verdict. Empty if research did.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "snippet",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="extraction.snippet",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "event",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("researching", "Researching"),
                            ("proposing", "Proposing"),
                            ("experimenting", "Experimenting"),
                            ("evaluating", "Evaluating"),
                            ("awaiting_review", "Awaiting review"),
                            ("needs_human", "Needs a person"),
                            ("deployed", "Deployed"),
                            ("rejected", "Rejected"),
                            ("failed", "Failed"),
                            ("rolled_back", "Rolled back"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "turn",
                    models.PositiveIntegerField(
                        help_text="The proposal's, which tells occurrences apart."
                    ),
                ),
                ("message", models.JSONField()),
                ("failures", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("sent_at", models.DateTimeField(blank=True, null=True)),
                (
                    "proposal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="rewriter.proposal",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Experiment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("engine", models.CharField(max_length=16)),
                ("model", models.CharField(blank=True, max_length=200)),
                ("deterministic", models.BooleanField()),
                (
                    "prompt_versions",
                    models.JSONField(help_text="The active version of each stage, at its start."),
                ),
                ("facts_revision", models.BigIntegerField()),
                ("cases", models.JSONField(help_text="Each: id, text, role, expected, category.")),
                ("estimated_calls", models.PositiveIntegerField(default=0)),
                (
                    "estimated_cost",
                    models.DecimalField(
                        decimal_places=6,
                        default=0,
                        max_digits=12,
                        verbose_name="estimated cost (USD)",
                    ),
                ),
                ("run_count", models.PositiveIntegerField(default=0)),
                ("baseline_accuracy", models.FloatField(blank=True, null=True)),
                ("proposal_accuracy", models.FloatField(blank=True, null=True)),
                ("improvement", models.FloatField(blank=True, null=True)),
                ("consistency", models.FloatField(blank=True, null=True)),
                ("p_value", models.FloatField(blank=True, null=True)),
                (
                    "result",
                    models.JSONField(blank=True, help_text="What became of each case.", null=True),
                ),
                ("evaluation", models.JSONField(blank=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "proposal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="experiments",
                        to="rewriter.proposal",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Event",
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
                            ("reported", "Reported"),
                            ("understood", "Understood"),
                            ("researched", "Researched"),
                            ("proposed", "Proposed"),
                            ("edited", "Edited"),
                            ("tested", "Tested"),
                            ("refining", "Refining"),
                            ("retesting", "Testing again"),
                            ("awaiting_review", "Awaiting review"),
                            ("needs_human", "Needs a person"),
                            ("carried_on", "Carried on"),
                            ("approved", "Approved"),
                            ("deployed", "Deployed"),
                            ("redone", "Old results redone"),
                            ("regressed", "Regressed"),
                            ("rejected", "Rejected"),
                            ("failed", "Failed"),
                            ("rolled_back", "Rolled back"),
                        ],
                        max_length=16,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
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
                (
                    "proposal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="rewriter.proposal",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Deployment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("redo_count", models.PositiveIntegerField(default=0)),
                ("deployed_at", models.DateTimeField(auto_now_add=True)),
                (
                    "regressed_at",
                    models.DateTimeField(
                        blank=True, help_text="When one of its controls was first lost.", null=True
                    ),
                ),
                ("rolled_back_at", models.DateTimeField(blank=True, null=True)),
                ("rollback_redo_count", models.PositiveIntegerField(default=0)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "amendments",
                    models.ManyToManyField(
                        blank=True, related_name="deployments", to="emendo.amendment"
                    ),
                ),
                (
                    "approver",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty if it was deployed automatically.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "facts",
                    models.ManyToManyField(
                        blank=True, related_name="deployments", to="corrections.fact"
                    ),
                ),
                (
                    "rolled_back_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "versions",
                    models.ManyToManyField(
                        blank=True, related_name="deployments", to="emendo.promptversion"
                    ),
                ),
                (
                    "experiment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rewriter.experiment",
                    ),
                ),
                (
                    "proposal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deployment",
                        to="rewriter.proposal",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("target", models.SlugField(max_length=64, verbose_name="stage")),
                (
                    "section",
                    models.CharField(
                        choices=[
                            ("facts", "Facts"),
                            ("categories", "Categories"),
                            ("heuristics", "Heuristics"),
                            ("instructions", "Instructions"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[("add", "Add"), ("replace", "Replace"), ("remove", "Remove")],
                        default="add",
                        max_length=8,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100)),
                ("content", models.TextField(blank=True)),
                ("rationale", models.TextField(blank=True)),
                (
                    "fact",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="corrections.fact",
                    ),
                ),
                (
                    "supersedes",
                    models.ManyToManyField(blank=True, related_name="+", to="corrections.fact"),
                ),
                (
                    "proposal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="rewriter.proposal",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Redo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("case_id", models.BigIntegerField()),
                ("done_at", models.DateTimeField(blank=True, null=True)),
                (
                    "proposal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="redos",
                        to="rewriter.proposal",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "feedback_type",
                    models.CharField(
                        choices=[
                            ("thumbs_down", "Thumbs down"),
                            ("comment", "Comment"),
                            ("label_dispute", "Label dispute"),
                            ("report", "Report"),
                        ],
                        max_length=16,
                        verbose_name="type",
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("really_happened", "It really happened"),
                            ("misheard", "Misheard"),
                            ("opinion", "Opinion or reported speech"),
                            ("not_in_transcript", "Not in the transcript"),
                            ("advert", "Advert"),
                            ("missed_falsehood", "Missed falsehood"),
                        ],
                        max_length=32,
                    ),
                ),
                ("content", models.TextField(blank=True)),
                (
                    "expected_verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("false", "False"),
                            ("misleading", "Misleading"),
                            ("true", "True"),
                            ("opinion", "Opinion"),
                            ("unverified", "Unverified"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "by_moderator",
                    models.BooleanField(
                        default=False, help_text="Only then does its verdict bind."
                    ),
                ),
                (
                    "channel",
                    models.CharField(
                        choices=[("api", "API"), ("webhook", "Webhook"), ("admin", "Admin")],
                        max_length=8,
                    ),
                ),
                (
                    "reporter",
                    models.CharField(
                        blank=True, help_text="The sender's own user id.", max_length=200
                    ),
                ),
                ("external_id", models.CharField(blank=True, max_length=200)),
                ("metadata", models.JSONField(blank=True, default=dict)),
                ("is_sample", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "analysis",
                    models.ForeignKey(
                        blank=True,
                        help_text="The one that was current when it was filed.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to="extraction.analysis",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "proposal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="rewriter.proposal",
                    ),
                ),
                (
                    "snippet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="extraction.snippet",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Control",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("case_id", models.BigIntegerField(db_index=True)),
                (
                    "text",
                    models.TextField(
                        help_text="It is a control only while its case still has this text."
                    ),
                ),
                ("expected", models.CharField(max_length=200)),
                ("lost_at", models.DateTimeField(blank=True, null=True)),
                (
                    "deployment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="controls",
                        to="rewriter.deployment",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("deployment", "case_id"), name="one_control_per_case"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ExperimentRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("case_id", models.BigIntegerField()),
                (
                    "arm",
                    models.CharField(
                        choices=[("baseline", "Baseline"), ("candidate", "Candidate")],
                        max_length=16,
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("verdict", models.CharField(blank=True, max_length=200)),
                ("explanation", models.TextField(blank=True)),
                ("categories", models.JSONField(blank=True, default=list)),
                (
                    "right",
                    models.BooleanField(
                        help_text="Empty if it failed, or has no label.", null=True
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "experiment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to="rewriter.experiment",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("experiment", "case_id", "arm", "number"), name="one_run_per_number"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="proposal",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    (
                        "status__in",
                        [
                            "pending",
                            "researching",
                            "proposing",
                            "experimenting",
                            "evaluating",
                            "awaiting_review",
                            "needs_human",
                            "failed",
                        ],
                    )
                ),
                fields=("target", "stage", "is_sample", "subject_key"),
                name="one_open_proposal_per_claim",
            ),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(
                fields=("proposal", "event", "turn"), name="one_notice_per_occurrence"
            ),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("fact__isnull", False), ("section", "facts")),
                    models.Q(models.Q(("section", "facts"), _negated=True), ("fact", None)),
                    _connector="OR",
                ),
                name="change_is_a_fact_or_an_amendment",
            ),
        ),
        migrations.AddIndex(
            model_name="redo",
            index=models.Index(
                condition=models.Q(("done_at", None)), fields=["proposal", "id"], name="redo_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("external_id", ""), _negated=True),
                fields=("external_id", "owner"),
                name="one_report_per_external_id",
                nulls_distinct=False,
            ),
        ),
    ]
