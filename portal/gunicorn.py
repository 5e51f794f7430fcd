"""How gunicorn serves the portal: `gunicorn --config python:portal.gunicorn portal.wsgi`."""

import logging
import os

workers = int(os.environ.get("WEB_CONCURRENCY") or 2)
threads = 4
preload_app = True
control_socket_disable = True
# The portal logs each request itself, without the tokens that an address may hold.
accesslog = None


def on_starting(server: object) -> None:
    """Hand gunicorn's own lines to the portal's log, which loading the application has set up."""
    log = logging.getLogger("gunicorn.error")
    log.handlers.clear()
    log.propagate = True
    log.setLevel(logging.NOTSET)
