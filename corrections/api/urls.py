from corrections.api import corrections, facts, research
from emendo.api.routing import routes

urlpatterns = routes(facts.ROUTES | research.ROUTES | corrections.ROUTES)
