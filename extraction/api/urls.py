from emendo.api.routing import urls
from extraction.api import snippets, sources

urlpatterns = urls({"Sources": sources, "Snippets": snippets})
