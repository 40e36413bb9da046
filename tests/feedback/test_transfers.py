import json
import os
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from emendo.models import Job
from feedback.models import Feedback, InboxItem
from tests.feedback.samples import RENTS, SCHOOLS, THANKS, accept, actions, day, reject, taught

TABLE = f"""Entity Type,Entity Text,Verdict,Created At,External ID
claim,{SCHOOLS},reject,25/03/2024,1
claim,{RENTS},Accepted,,2
"""


def run(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=StringIO())
    return out.getvalue().strip()


@pytest.fixture
def table(reasons, tmp_path):
    path = tmp_path / "decisions.csv"
    path.write_text(TABLE)
    return path


def test_an_import_is_usable_on_return_and_doubles_nothing(api, table):
    assert run("import", "feedback", table) == "Imported 2; 0 known already; 0 refused."

    assert actions(api, "Last year the city closed 12 schools.", RENTS) == ["discard", "boost"]
    assert Feedback.objects.get(external_id="1").created_at.isoformat()[:10] == "2024-03-25"
    assert run("import", "feedback", table) == "Imported 0; 2 known already; 0 refused."


def test_a_dry_run_stores_nothing(table):
    said = run("import", "feedback", table, "--dry-run")

    assert said == "Would import 2; 0 known already; 0 refused."
    assert not any(model.objects.exists() for model in (InboxItem, Feedback, Job))


def test_bad_rows_are_named_by_line_and_the_rest_imported(reasons, tmp_path, capsys):
    path = tmp_path / "decisions.jsonl"
    rows = [reject(THANKS), reject(RENTS, created_at="soon"), reject("a\0b"), accept(SCHOOLS)]
    path.write_text("\n".join(map(json.dumps, rows)))

    with pytest.raises(CommandError, match="Mend the rows above"):
        call_command("import", "feedback", str(path))

    out, err = capsys.readouterr()
    assert out == "Imported 2; 0 known already; 2 refused.\n"
    assert "decisions.jsonl, line 2: created_at" in err
    assert "decisions.jsonl, line 3: " in err
    assert taught() == [(THANKS, "reject"), (SCHOOLS, "accept")]


@pytest.mark.parametrize("extension", ["csv", "json", "jsonl"])
def test_an_export_imports_to_the_same_taste(api, api_as, teach, tmp_path, extension):
    formula, path = '=1+1, said "he"', tmp_path / f"feedback.{extension}"
    teach(
        reject(SCHOOLS, external_id="a", created_at=day(1)),
        reject(formula, reviewer="ann", user_notes="Two\nlines"),
        reject(THANKS, retracted=True),
        {"external_id": "never seen", "retracted": True},
    )
    teach(accept(SCHOOLS, external_id="a", created_at=day(2)), client=api_as("rival"))

    run("export", "feedback", "--output", path)
    Feedback.objects.all().delete()

    assert run("import", "feedback", path) == "Imported 4; 0 known already; 0 refused."
    assert actions(api, SCHOOLS, formula, THANKS) == ["flag", "discard", "keep"]
    assert Feedback.objects.get(reviewer="ann").user_notes == "Two\nlines"


def test_an_export_goes_to_standard_output_as_json_lines(teach, capsys):
    teach(reject(THANKS, reviewer="ann", external_id="a"), accept(RENTS, reviewer="ann"))

    call_command("export", "feedback")

    rows = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(row["entity_text"], row["reviewer"], row["external_id"]) for row in rows] == [
        *((THANKS, "ann", "a"), (RENTS, "ann", ""))
    ]


def test_an_export_writes_through_a_link(db, tmp_path):
    link, target = tmp_path / "latest.json", tmp_path / "march.json"
    link.symlink_to(target)

    run("export", "feedback", "--output", link)

    assert (link.is_symlink(), json.loads(target.read_text())) == (True, [])


def test_files_that_cannot_be_used_are_refused_in_a_line(db, tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")

    for name in ("pipe.csv", "missing/out.csv", "out.xml"):
        with pytest.raises(CommandError, match=r"Cannot write|Give --format"):
            run("export", "feedback", "--output", tmp_path / name)
    with pytest.raises(CommandError, match=r"missing\.csv"):
        run("import", "feedback", tmp_path / "missing.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["pipe.csv"]
