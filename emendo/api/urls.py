from emendo.api import views
from emendo.api.routing import routes

urlpatterns = routes({"health": views.health, "prompts/<slug:stage>": views.prompt})
