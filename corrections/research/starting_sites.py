"""The credibility table that a new installation starts with. Moderators edit it from there."""

from typing import Any

from django.db import connection

from corrections.models import Site

Kind = Site.Kind

_DOMAINS = {
    (Kind.GOVERNMENT, 0.95): """
        gov mil int gov.uk parliament.uk nhs.uk gov.scot gov.wales gov.ie gov.au govt.nz gc.ca
        canada.ca europa.eu gouv.fr bund.de destatis.de rki.de admin.ch gob.es gob.mx gob.ar gov.br
        gov.in nic.in gov.za gov.ng go.ke go.jp go.kr gov.sg un.org worldbank.org imf.org oecd.org
        ipcc.ch""",
    (Kind.UNIVERSITY, 0.85): """
        edu ac.uk edu.au ac.nz ac.jp ac.in ac.za ac.at ac.il edu.sg ethz.ch mpg.de utoronto.ca
        mcgill.ca ubc.ca mayoclinic.org nationalacademies.org""",
    (Kind.JOURNAL, 0.9): """
        nature.com science.org thelancet.com nejm.org bmj.com jamanetwork.com pnas.org cell.com
        plos.org cochrane.org cochranelibrary.com sciencedirect.com springer.com wiley.com
        academic.oup.com""",
    (Kind.FACT_CHECKER, 0.9): """
        snopes.com politifact.com factcheck.org fullfact.org africacheck.org leadstories.com
        checkyourfact.com healthfeedback.org climatefeedback.org science.feedback.org poynter.org
        boomlive.in altnews.in factly.in chequeado.com maldita.es newtral.es correctiv.org
        aosfatos.org""",
    (Kind.WIRE_SERVICE, 0.9): """
        reuters.com apnews.com ap.org afp.com dpa.com efe.com aap.com.au pa.media bloomberg.com""",
    (Kind.NEWS, 0.75): """
        bbc.com bbc.co.uk npr.org pbs.org cbc.ca abc.net.au dw.com nytimes.com washingtonpost.com
        wsj.com ft.com economist.com theguardian.com usatoday.com""",
    (Kind.REFERENCE, 0.8): "britannica.com pewresearch.org ourworldindata.org",
    (Kind.REFERENCE, 0.5): "wikipedia.org",
    (Kind.SELF_PUBLISHED, 0.1): """
        facebook.com instagram.com twitter.com x.com tiktok.com youtube.com youtu.be reddit.com t.me
        quora.com medium.com substack.com blogspot.com wordpress.com academia.edu""",
    (Kind.SATIRE, 0.0): "theonion.com babylonbee.com",
}
_OWNERS = {
    "Agence France-Presse": "afp.com",
    "Associated Press": "apnews.com ap.org",
    "BBC": "bbc.com bbc.co.uk",
    "Bloomberg": "bloomberg.com",
    "Cochrane": "cochrane.org cochranelibrary.com",
    "Elsevier": "thelancet.com cell.com sciencedirect.com",
    "Poynter Institute": "politifact.com poynter.org",
    "Reuters": "reuters.com",
    "Science Feedback": "healthfeedback.org climatefeedback.org science.feedback.org",
    "Springer Nature": "nature.com springer.com",
}


def seed(**_: Any) -> None:
    """Only into an empty table, so that what a moderator removed stays removed."""
    if Site._meta.db_table not in connection.introspection.table_names() or Site.objects.exists():
        return
    owners = {domain: owner for owner, domains in _OWNERS.items() for domain in domains.split()}
    Site.objects.bulk_create(
        Site(domain=domain, kind=kind, score=score, owner=owners.get(domain, ""))
        for (kind, score), domains in _DOMAINS.items()
        for domain in domains.split()
    )
