from emendo.api.routing import routes

urlpatterns = routes({})
