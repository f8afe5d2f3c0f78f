"""The pocket pad: the one-phone score pad as a static site, with no server behind it."""
