"""A thin client for tests of the API."""

import json
from functools import partialmethod

from django.test import Client

from competitions.people.services.tokens import create_token


class Api:
    def __init__(self, user=None, **token):
        self.headers = {}
        if user:
            self.token, secret = create_token(user, name="Tests", **token)
            self.headers = {"Authorization": f"Bearer {secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    def send(self, method, path, body=None, *, expect=None, **headers):
        """With `expect`, check the status and return the decoded body. Otherwise return the response."""
        response = self.client.generic(
            method,
            path if path.startswith("http") else f"/api/v1/{path}",
            b"" if body is None else body if isinstance(body, bytes) else json.dumps(body),
            "application/json",
            headers={name.replace("_", "-"): value for name, value in headers.items()},
        )
        if expect is None:
            return response
        assert response.status_code == expect, response.content
        return response.json() if response.content else None

    get = partialmethod(send, "GET")
    post = partialmethod(send, "POST")
    put = partialmethod(send, "PUT")
    patch = partialmethod(send, "PATCH")
    delete = partialmethod(send, "DELETE")

    def read(self, path):
        return self.get(path, expect=200)

    def all(self, path):
        rows = []
        while path:
            page = self.read(path)
            rows, path = rows + page["results"], page["next"]
        return rows
