"""Sources and entities as a run leaves them, made without any model."""

from emendo.metadata import Metadata
from emendo.models import Job
from extraction import entities
from extraction.models import Analysis, Entity, Run
from extraction.pipeline.shapes import Finding
from extraction.readers import read_text
from extraction.runs import starting
from tests.extraction.material import TALK


def stored(text=TALK, **metadata):
    source = starting.submit(read_text(text), metadata=Metadata(**metadata))
    Run.objects.filter(source=source).update(status="done")
    Job.objects.filter(group=source.run.group).delete()
    source.refresh_from_db()
    return source


def found(source, quote, verdict=None, *, taste="keep", **details):
    start = source.text.index(quote)
    usual = {"entity_type": "claim", "text": quote, "importance": 7}
    finding = Finding(quote=quote, span=(start, start + len(quote)), **usual | details)
    entity = Entity(source=source, run=source.run, taste_action=taste)
    entities.take_finding(entity, finding, source)
    entities.save(entity, source, queue_check=False)
    if verdict:
        snippet = entity.snippet
        snippet.analysis = Analysis.objects.create(
            snippet=snippet, text=entity.text, verdict=verdict, explanation="As audited."
        )
        snippet.status = "done"
        snippet.save()
    return entity
