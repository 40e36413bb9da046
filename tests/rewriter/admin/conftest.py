import pytest
from django.contrib.auth.models import User
from django.test import Client

from emendo import roles


@pytest.fixture
def client_as(reasons):
    def logged_in(role):
        user = User.objects.create(username=role)
        roles.give(user, role)
        client = Client()
        client.force_login(user)
        return client

    return logged_in


@pytest.fixture
def moderator(client_as):
    return client_as("moderator")
