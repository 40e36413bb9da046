from emendo.api.routing import urls
from feedback.api import sync, taste

urlpatterns = urls({"Feedback": sync, "Taste": taste})
