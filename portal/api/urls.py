from importlib import import_module
from pkgutil import iter_modules

from django.urls import path

from portal import api
from portal.api import documentation

app_name = "api"

_modules = [import_module(f"{api.__name__}.{m.name}") for m in iter_modules(api.__path__) if m.name != "urls"]

urlpatterns = [
    *(pattern for module in _modules if hasattr(module, "routes") for pattern in module.routes.patterns()),
    path("", documentation.interactive, name="documentation"),
    path("<path:address>", documentation.unknown, name="unknown"),
]
