"""A phone's kind and browser, so that a host can tell phones apart."""

# The first match wins, since most browsers claim to be several others too.
_KINDS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}


def label_of(user_agent: str) -> str | None:
    """Return a label such as "iPhone · Safari" for a User-Agent, or None if it is unknown.

    The label is made only of our own words, and never quotes the header.
    """
    found = (
        next((name for mark, name in names.items() if mark in user_agent), None)
        for names in (_KINDS, _BROWSERS)
    )
    return " · ".join(filter(None, found)) or None
