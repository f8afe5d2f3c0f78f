"""Random ids, secret tokens and join codes."""

import base64
import hashlib
import hmac
import secrets
from uuid import uuid4

# No 0, 1, I, L or O: the code is read aloud and typed.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6


def new_id() -> str:
    return secrets.token_hex(8)


def new_uuid() -> str:
    return str(uuid4())


def new_token() -> str:
    return secrets.token_urlsafe(18)


def derived_token(secret: str, purpose: str) -> str:
    """Derive a token from a secret and a purpose, so that the secret's holder can recompute it.

    To anybody else it looks like a random token.
    """
    mixed = hmac.digest(secret.encode(), purpose.encode(), "sha256")
    return base64.urlsafe_b64encode(mixed[:18]).decode()


def new_code() -> str:
    """Return a random code to join or watch by.

    It takes one random number for all its letters, since renewing a group's links can need a
    thousand codes.
    """
    base = len(_CODE_LETTERS)
    number = secrets.randbelow(base**CODE_LENGTH)
    return "".join(_CODE_LETTERS[number // base**place % base] for place in range(CODE_LENGTH))


def digest(token: str) -> str:
    """Return the hash under which a token is stored.

    Tokens hold 144 random bits, so a fast hash without salt is enough.
    """
    return hashlib.sha256(token.encode()).hexdigest()
