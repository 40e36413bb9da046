import pytest
from django.contrib.auth.models import User

from emendo import first_start, tokens
from emendo.models import Job

pytestmark = pytest.mark.django_db


def test_the_first_login_works_and_is_given_once(client):
    name, password = first_start.set_up(with_samples=False)
    response = client.post("/admin/login/", {"username": name, "password": password}, follow=True)
    assert (response.status_code, response.redirect_chain) == (200, [("/admin/", 302)])
    assert first_start.set_up(with_samples=True) is None
    assert not Job.objects.exists()


def test_an_api_client_called_admin_is_not_promoted():
    tokens.api_user("admin")
    name, _ = first_start.set_up(with_samples=False)
    assert name != "admin"
    assert User.objects.get(is_staff=True).username == name
