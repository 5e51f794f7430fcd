import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
application = get_wsgi_application()
# Import the views now, once for all of gunicorn's workers, and not during a first request to each.
get_resolver().check()
# What is loaded by now lives for good. Left in, it makes each full collection stall a request.
gc.freeze()
# A request's objects are nearly all freed as it ends, so there is little for frequent collections to find.
gc.set_threshold(20_000)
