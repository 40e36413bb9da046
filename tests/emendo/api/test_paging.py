from rest_framework.request import Request

from emendo.api.paging import Paging, page_of
from emendo.models import Job


def test_pages_follow_on_although_rows_are_added_meanwhile(db, rf, settings):
    settings.EMENDO_PAGE_SIZE = 2

    def page(url):
        request = Request(rf.get(url))
        query = Paging(**request.GET.dict())
        return page_of(request, query, Job.objects.all(), lambda job: job.key)

    Job.objects.bulk_create(Job(key=key) for key in "abc")
    first = page("/api/jobs")
    Job.objects.create(key="d")
    assert first["results"] == ["a", "b"]
    assert page(first["next"]) == {"results": ["c", "d"], "next": None}
