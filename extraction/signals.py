from django.dispatch import Signal

# Sent with `snippet_ids`, in the transaction that stored their new analyses.
snippets_checked = Signal()
