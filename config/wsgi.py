import os

from django.core.wsgi import get_wsgi_application

from emendo.guards.content_types import without_bad_parameters

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = without_bad_parameters(get_wsgi_application())
