"""Settings of the REST API and of its OpenAPI schema."""

from portal.environment import PROXY_COUNT, whole_number

# Requests a minute, counted by each server process: for a person, and for an address that has not signed in.
API_RATE = whole_number("PRORATA_API_RATE", 6000)
API_ANONYMOUS_RATE = whole_number("PRORATA_API_ANONYMOUS_RATE", 1200)

REST_FRAMEWORK = {
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "NUM_PROXIES": PROXY_COUNT,
    "URL_FORMAT_OVERRIDE": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Prorata API",
    "VERSION": "1",
    "LICENSE": {"name": "MIT"},
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SORT_OPERATIONS": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}
