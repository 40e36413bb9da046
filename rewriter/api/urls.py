from emendo.api.routing import routes
from rewriter.api import metrics, pipelines, views, webhook

_ONE = "proposals/<int:proposal_id>"

urlpatterns = routes(
    {
        "reports": views.add_report,
        "proposals": views.proposals,
        _ONE: views.proposal,
        f"{_ONE}/approve": views.approve,
        f"{_ONE}/reject": views.reject,
        f"{_ONE}/rollback": views.roll_back,
        f"{_ONE}/edit": views.edit,
        f"{_ONE}/retest": views.retest,
        f"{_ONE}/carry-on": views.carry_on,
        f"{_ONE}/settle": views.settle,
        "deployments": views.deployments,
        **metrics.ROUTES,
        **pipelines.ROUTES,
        **webhook.ROUTES,
    }
)
