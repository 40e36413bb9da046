"""The one place where the rewriter's engine is chosen."""

from dataclasses import dataclass

from emendo.llm import BUILTIN, client_for
from rewriter.builtin.reader import BuiltinReader
from rewriter.models import Proposal
from rewriter.prompted.reader import PromptedReader
from rewriter.prompted.writer import PromptedWriter
from rewriter.shapes import Reader, Writer


@dataclass(frozen=True)
class Setup:
    reader: Reader
    writer: Writer | None  # The built-in engine cannot write an amendment, and does not pretend to.


def setup_for(engine: str, model: str = "", group: str = "") -> Setup:
    """Loads no model and calls no server."""
    if engine == BUILTIN:
        return Setup(BuiltinReader(), None)
    client = client_for(engine, model, group)
    return Setup(PromptedReader(client), PromptedWriter(client))


def setup_of(proposal: Proposal) -> Setup:
    return setup_for(proposal.engine, proposal.model, proposal.group)
