"""An invented bridge, the rumour about it, and a newsroom that reports and reviews over REST."""

RUMOUR = "The Karlin Bridge collapsed during the 2019 flood."
REWORDED = "During the 2019 flood, the Karlin Bridge collapsed."
WORDY = "Everybody in town knows that the Karlin Bridge collapsed during the 2019 flood."
DENIAL = "The Karlin Bridge did not collapse during the 2019 flood."
LIBRARY = "The Tessaly library lends 4,000 books a month."
FARES = "Bus fares in Norcombe rose 12 percent last year."

DOCUMENTS = [
    {"url": "https://transport.example.gov/karlin", "text": f"Inspectors came in May. {DENIAL}"},
    {
        "url": "https://checkers.example/karlin",
        "text": "Posts claim that the Karlin Bridge collapsed during the 2019 flood. This is "
        "false. The bridge stayed open to traffic all week.",
    },
    {
        "url": "https://river-news.example/karlin",
        "text": "There is no evidence that the Karlin Bridge collapsed during the 2019 flood. "
        "The photograph was taken abroad.",
    },
]


def fact(claim=RUMOUR, verdict="false", **details):
    said = {"fact": "An audit settled it.", "sources": ["https://audit.example/report"]}
    return {"claim": claim, "verdict": verdict, **said, **details}


def fact_change(*arguments, **details):
    return {"section": "facts", "fact": fact(*arguments, **details)}


class Newsroom:
    """Each method that starts work also does the workers' part, unless it says otherwise."""

    def __init__(self, client, moderator, work):
        self.client, self.moderator, self.work = client, moderator, work

    def post(self, *items):
        snippets = [item if isinstance(item, dict) else {"text": item} for item in items]
        reply = self.client.post("/api/snippets", {"snippets": snippets})
        self.work()
        return [each["id"] for each in reply.json()["results"]]

    def add(self, kind, *items):
        replies = [self.moderator.post(f"/api/{kind}", item) for item in items]
        assert {reply.status_code for reply in replies} == {201}, replies[0].data
        self.work()
        return [reply.json()["id"] for reply in replies]

    def verdicts(self, *ids):
        shown = (self.client.get(f"/api/snippets/{each}").json() for each in ids)
        return [snippet["analysis"]["verdict"] for snippet in shown]

    def file(self, snippet_id, by=None, **fields):
        """Leaves the work undone, and returns the proposal's id."""
        body = {"feedback_type": "thumbs_down", "snippet_id": snippet_id, **fields}
        reply = (by or self.client).post("/api/reports", body)
        assert reply.status_code == 202, reply.data
        return reply.json()["proposal_id"]

    def report(self, snippet_id, by=None, **fields):
        proposal_id = self.file(snippet_id, by, **fields)
        self.work()
        return self.proposal(proposal_id)

    def proposal(self, proposal):
        return self.client.get(f"/api/proposals/{_id(proposal)}").json()

    def send(self, action, proposal, **body):
        """Leaves the work undone, and returns the reply."""
        return self.moderator.post(f"/api/proposals/{_id(proposal)}/{action}", body)

    def do(self, action, proposal, **body):
        reply = self.send(action, proposal, **body)
        assert reply.status_code == 200, reply.data
        self.work()
        return self.proposal(proposal)

    def propose(self, snippet_id, *changes, **body):
        """A moderator's own changes, tested."""
        return self.do("edit", self.report(snippet_id), changes=list(changes), **body)


def _id(proposal):
    return proposal["id"] if isinstance(proposal, dict) else proposal
