"""Superset's settings for the tests. It reads this file itself, in its own environment."""

import sys

FEATURE_FLAGS = {"ENABLE_TEMPLATE_PROCESSING": True}  # so that Jinja in a name would run
WTF_CSRF_ENABLED = False
RATELIMIT_ENABLED = False

# Its pages have a telemetry pixel built in. Under this policy they load nothing from elsewhere.
TALISMAN_CONFIG = {
    "content_security_policy": {
        "default-src": ["'self'", "'unsafe-inline'", "'unsafe-eval'", "blob:", "data:"]
    },
    "force_https": False,
    "session_cookie_secure": False,
}


def refuse_to_connect(event, arguments):
    """With SQLite and DuckDB files, Superset has no reason to look up or call any host."""
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        print(f"Refused a connection: {arguments}", file=sys.stderr, flush=True)
        raise PermissionError(event)


sys.addaudithook(refuse_to_connect)
