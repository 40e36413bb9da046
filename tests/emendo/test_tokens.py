import hashlib

import pytest
from django.contrib.auth.models import User

from emendo import tokens
from emendo.errors import InvalidInput
from emendo.models import ApiToken

pytestmark = pytest.mark.django_db


def issue(role="client"):
    return tokens.issue(tokens.api_user("desk"), role)


def test_only_a_hash_is_stored_and_it_is_no_key():
    secret = issue()
    row = ApiToken.objects.values().get()
    assert row["digest"] == hashlib.sha256(secret.encode()).hexdigest()
    assert secret[7:-4] not in str(row)
    assert tokens.find(row["digest"]) is None


def test_a_user_may_hold_tokens_of_both_roles():
    found = [tokens.find(issue(role)) for role in ("client", "moderator")]
    assert [token.role for token in found] == ["client", "moderator"]
    assert found[0].user == found[1].user


def test_a_new_user_has_no_way_into_the_admin():
    user = tokens.api_user("desk")
    assert not user.is_staff
    assert not user.has_usable_password()


@pytest.mark.parametrize("name", ["", "two words", "x" * 151])
def test_an_unusable_name_is_refused(name):
    with pytest.raises(InvalidInput, match="cannot name a user"):
        tokens.api_user(name)


def test_revoking_keeps_the_record_and_spares_other_tokens():
    revoked, kept = issue(), issue()
    chosen = ApiToken.objects.filter(pk=tokens.find(revoked).pk)
    assert [tokens.revoke(chosen), tokens.revoke(chosen)] == [1, 0]
    assert tokens.find(revoked) is None
    assert tokens.find(kept)
    assert ApiToken.objects.count() == 2


def test_a_deactivated_user_has_no_working_token_and_gets_none():
    secret = issue()
    User.objects.update(is_active=False)
    assert tokens.find(secret) is None
    with pytest.raises(InvalidInput, match="desk is deactivated"):
        issue()
