"""How this app tells the apps above it. A receiver only enqueues a job."""

from django.dispatch import Signal

# Feedback has begun or ceased to teach. `feedback.taste.changes` lists it.
taste_changed = Signal()

# A new model gives the keep scores of one `entity_type`.
taste_refitted = Signal()
