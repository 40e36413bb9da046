from emendo.api.routing import Routes

ROUTES: Routes = {}
