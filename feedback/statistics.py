from django.db.models import Count, Q

from feedback.models import Feedback, Verdict


def example_counts() -> dict[str, int | bool]:
    in_force = [Feedback.Standing.TEACHING, Feedback.Standing.OUTRANKED]
    counts = Feedback.objects.filter(standing__in=in_force).aggregate(
        total_examples=Count("pk"),
        golden_count=Count("pk", filter=Q(origin=Feedback.Origin.GOLDEN)),
        accept_count=Count("pk", filter=Q(verdict=Verdict.ACCEPT)),
        reject_count=Count("pk", filter=Q(verdict=Verdict.REJECT)),
    )
    return {**counts, "is_cold_start": counts["total_examples"] == counts["golden_count"]}
