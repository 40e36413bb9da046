import threading

import pytest
from django.db import connection, connections

from emendo.llm import Refused
from emendo.llm.side_by_side import side_by_side
from tests.emendo.llm.examples import findings, outcomes, question
from tests.loopback.replies import Answer

pytestmark = pytest.mark.django_db(transaction=True)


def test_ten_questions_are_in_flight_together_and_keep_their_order(either, llm_server):
    all_ten = threading.Barrier(10, timeout=60)

    def respond(system, user, schema):
        all_ten.wait()
        return Answer(stop="refusal") if user == "3" else findings(text=user)

    llm_server.responder = respond

    results = either.ask_all([question(str(number)) for number in range(10)])

    assert isinstance(results.pop(3), Refused)
    assert [result.claims[0].text for result in results] == list("012456789")
    assert outcomes().count("ok") == 9


def test_no_more_threads_than_allowed_and_each_closes_its_connection():
    pair = threading.Barrier(2, timeout=60)

    def connect(_):
        pair.wait()
        connection.ensure_connection()
        return connections["default"].connection

    opened = set(side_by_side(connect, range(6), at_once=2))

    assert [each.closed for each in opened] == [True, True]


def test_a_bug_is_raised_and_not_returned():
    with pytest.raises(IndexError):
        side_by_side(lambda index: [0][index], [0, 1], at_once=2)


def test_no_questions_have_no_answers(claude):
    assert claude.ask_all([]) == []
