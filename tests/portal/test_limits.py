import pytest
from django.urls import reverse

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("length", [str(256 * 2**20 + 1), "9" * 5000])
def test_an_oversized_request_is_refused_unread(client, length):
    response = client.post(reverse("account_login"), CONTENT_LENGTH=length)
    assert (response.status_code, response.text) == (413, "This is too large to send. The limit is 256 MB.")


def test_the_api_refuses_it_in_its_own_format(client):
    response = client.post("/api/v1/applications/", CONTENT_LENGTH=str(2**30))
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


@pytest.mark.parametrize("address", ["/accounts/login/", "/admin/login/", "/no-such-page/"])
def test_pages_carry_the_strict_content_security_policy(client, address):
    policy = client.get(address)["Content-Security-Policy"]
    assert {"default-src 'self'", "object-src 'none'", "base-uri 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
