from emendo.api.routing import urls
from rewriter.api import metrics, pipelines, proposals, reports

urlpatterns = urls(
    {"Reports": reports, "Proposals": proposals, "Metrics": metrics, "Pipelines": pipelines}
)
