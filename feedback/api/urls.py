from emendo.api.routing import routes
from feedback.api import sync, taste

urlpatterns = routes(
    {
        "feedback": sync.listing,
        "feedback/sync": sync.sync,
        "feedback/queue-status": sync.queue_status,
        "feedback/stats": sync.stats,
        "feedback/reasons": taste.reasons,
        "taste/screen": taste.screen_entities,
        "taste/examples": taste.examples,
    }
)
