from importlib import import_module

from django.apps import AppConfig


class PortalConfig(AppConfig):
    name = "portal"

    def ready(self) -> None:
        # Services send their messages through Celery's default application, which this sets.
        import_module("portal.celery")
