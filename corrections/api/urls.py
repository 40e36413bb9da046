from corrections.api import corrections, facts, research
from emendo.api.routing import urls

urlpatterns = urls({"Facts": facts, "Research": research, "Corrections": corrections})
