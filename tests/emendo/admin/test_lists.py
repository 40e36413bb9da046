"""Every registered list, so that a new one is covered without a test of its own."""

from django.contrib import admin
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks import archive
from feedback.models import Encoder


def list_pages():
    names = (f"{model._meta.app_label}_{model._meta.model_name}" for model in admin.site._registry)
    return [reverse(f"admin:{name}_changelist") for name in names]


def queries_of_each_list(client, user, entities):
    counts = {}
    with transaction.atomic():
        archive.fill(entities, user, Encoder.objects.create(name="any", dimensions=4))
        for page in list_pages():
            with CaptureQueriesContext(connection) as queries:
                assert client.get(page).status_code == 200, page
            counts[page] = len(queries)
        transaction.set_rollback(True)
    return counts


def test_no_list_asks_more_queries_for_more_rows(admin_client, admin_user):
    for page in list_pages():
        assert admin_client.get(page).status_code == 200, page

    few = queries_of_each_list(admin_client, admin_user, 12)

    assert queries_of_each_list(admin_client, admin_user, 30) == few
