"""Who may call the server, and with how much."""

from secrets import compare_digest

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from assistant.serve.protocol import refusal
from assistant.settings import Serve
from assistant.text.language import say

MAX_BODY_BYTES = 8_000_000


def guarded(app: ASGIApp, settings: Serve) -> ASGIApp:
    """The origin is checked first. CORS comes next, because a browser's preflight carries no token."""
    origins = {origin.rstrip("/").lower() for origin in settings.origins}

    async def check_token(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _has_token(Headers(scope=scope), settings.token):
            return await app(scope, receive, send)
        response = refusal(401, say("serve_wrong_key"), "invalid_api_key")
        response.headers["WWW-Authenticate"] = "Bearer"
        return await response(scope, receive, send)

    cors = CORSMiddleware(check_token, origins, ("GET", "POST"), allow_headers=("*",), allow_private_network=True)

    async def check_origin(scope: Scope, receive: Receive, send: Send) -> None:
        origin = None if scope["type"] == "lifespan" else Headers(scope=scope).get("origin")
        if origin is None or origin in origins:
            return await cors(scope, receive, send)
        response = refusal(403, say("serve_origin", origin=origin))
        return await response(scope, receive, send)

    return check_origin


def _has_token(headers: Headers, token: str) -> bool:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    # Headers were decoded as Latin-1, so this compares the bytes that were sent.
    return (
        bool(token) and scheme.lower() == "bearer" and compare_digest(given.strip().encode("latin-1"), token.encode())
    )


async def limited_body(request: Request) -> bytes:
    """Counts what arrives, since a chunked body declares no length."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise HTTPException(413, say("serve_too_large", size=MAX_BODY_BYTES // 10**6))
    return bytes(body)
