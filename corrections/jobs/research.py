"""Registers the jobs of research, which stand beside the functions that enqueue them."""

from corrections.research.documents import index_documents
from corrections.research.inquiries import carry_out

__all__ = ["carry_out", "index_documents"]
