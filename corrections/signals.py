from django.dispatch import Signal

# Sent in the transaction that changed facts. `knowledge.changes` says which they were.
facts_changed = Signal()
