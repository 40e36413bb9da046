import pytest

from emendo import tokens
from emendo.models import ApiToken

ROUTE = "/api/prompts/extract"


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer emendo_wrong", "Bearer é", "Basic YTpi"])
def test_a_request_without_a_good_token_is_refused(client, db, header):
    response = client.get(ROUTE, headers={"Authorization": header})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    assert set(response.json()["error"]) == {"code", "message"}


def test_an_admins_session_is_no_token(admin_client):
    assert admin_client.get(ROUTE).status_code == 401


def test_revocation_takes_effect_at_once(api):
    assert api.get(ROUTE).status_code == 200
    tokens.revoke(ApiToken.objects.all())
    assert api.get(ROUTE).status_code == 401


def test_the_role_belongs_to_the_token_and_not_to_its_user(api_as):
    as_moderator, as_client = api_as("desk", "moderator"), api_as("desk")
    assert as_moderator.post(ROUTE, {"text": "Mine."}).status_code == 201
    response = as_client.post(ROUTE, {"text": "Mine."})
    assert (response.status_code, response.json()["error"]["code"]) == (403, "permission_denied")
