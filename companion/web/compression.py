"""Compressing pages, which every phone fetches again after each entry."""

import gzip

from flask import Response, request


def compress(response: Response) -> Response:
    # Not answers to forms: they echo what was sent beside a secret, which is what BREACH needs.
    if request.method == "GET" and response.mimetype == "text/html":
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(response.get_data(), compresslevel=1))
            response.content_encoding = "gzip"
    return response
