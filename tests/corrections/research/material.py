"""An invented bridge, and what is said of it."""

from corrections.research import documents
from corrections.research.documents import DocumentContent

CLAIM = "The Karlin Bridge collapsed during the 2019 flood."
TRUTH = "The Karlin Bridge did not collapse during the 2019 flood."
PAGES = {
    "https://transport.example.gov/karlin": f"Inspectors visited every pier in May. {TRUTH}",
    "https://www.snopes.com/karlin": (
        "Posts claim that the Karlin Bridge collapsed during the 2019 flood. This is false. "
        "The bridge stayed open to traffic all week."
    ),
    "https://river-news.example/karlin": (
        "There is no evidence that the Karlin Bridge collapsed during the 2019 flood. "
        "The photograph was taken abroad."
    ),
}


def add(url, text, sample=False, **details):
    return documents.add(DocumentContent(url=url, text=text, **details), None, sample=sample)


def add_pages(**options):
    return [add(url, text, **options) for url, text in PAGES.items()]
