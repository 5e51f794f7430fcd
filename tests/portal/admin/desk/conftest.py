import pytest
from bs4 import BeautifulSoup


@pytest.fixture
def visit(client, manager):
    """Get or post as the manager, follow redirects, and return the page's content."""
    client.force_login(manager)

    def visit(url, post=None, **options):
        send = client.get if post is None else client.post
        response = send(url, post, follow=True, **options)
        assert response.status_code == 200
        page = BeautifulSoup(response.content, "html.parser")
        page.words = " ".join(page.get_text(" ").split())
        page.path = response.request["PATH_INFO"]
        return page

    return visit
