from emendo.api.routing import routes
from extraction.api import snippets, views

urlpatterns = routes(
    {"sources": views.add_source, "sources/<int:source_id>": views.source, **snippets.ROUTES}
)
