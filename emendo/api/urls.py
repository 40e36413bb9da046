from emendo.api import docs, health, prompts
from emendo.api.routing import urls

urlpatterns = urls({"Health": health, "Prompts": prompts, "Docs": docs})
