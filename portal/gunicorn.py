"""How gunicorn serves the portal: `gunicorn --config python:portal.gunicorn portal.wsgi`."""

import os

from gunicorn import glogging

workers = int(os.environ.get("WEB_CONCURRENCY") or 4)
# A process takes one request at a time, and none waits behind a slow one while another process is free.
# Threads would lose time in handing the interpreter around. This kind of worker, unlike the
# plain one, is not killed for a long request.
worker_class = "gthread"
threads = worker_connections = 1
keepalive = 0
preload_app = True
control_socket_disable = True
# The portal logs each request itself, without the tokens that an address may hold.
accesslog = None


class PortalLogger(glogging.Logger):
    """Leaves gunicorn's own lines to the portal's log, which loading the application sets up."""

    def setup(self, cfg: object) -> None:
        self.error_log.propagate = True


logger_class = PortalLogger
