"""The API tokens that a host makes. Each is a device of the group."""

from companion.games.refusal import Refusal
from companion.store.db.models import Device, Rights
from companion.store.db.session import db, lock_group, writing
from companion.store.groups import devices
from companion.store.groups.access import roles
from companion.store.names import clean_name, name_key
from companion.store.tokens import derived_token, digest, new_id

_MOST_TOKENS = 50


def make_token(group_id: str, host_token: str, typed: str, rights: Rights) -> str:
    """Create a named API token for the group, and return it.

    A phone that repeats the request gets the same token, so a double tap is no error.
    """
    name = clean_name(typed)
    with writing():
        lock_group(roles.require_host(host_token, group_id).group_id)
        scripts = [device for device in devices.devices_in(group_id) if device.script]
        for known in (one for one in scripts if name_key(one.label or "") == name_key(name)):
            token = _token(host_token, known.id)
            if (known.token_digest, known.script) != (digest(token), rights):
                raise Refusal("token_name_taken", name=name)
            return token
        if len(scripts) >= _MOST_TOKENS:
            raise Refusal("too_many_tokens", most=_MOST_TOKENS)
        script = Device(id=new_id(), group_id=group_id, label=name, script=rights)
        script.token_digest = digest(token := _token(host_token, script.id))
        script.made_by = digest(host_token)
        db.session.add(script)
    return token


def may_be_made_by(host: Device) -> list[Device]:
    """Return the group's API tokens that this host made, and those whose maker is not known."""
    every = devices.devices_in(host.group_id)
    return [one for one in every if one.script and one.made_by in (host.token_digest, None)]


def _token(host_token: str, device_id: str) -> str:
    """Derive an API token from the token of the host who makes it.

    It is longer than a phone's token, so it can never be used as a cookie to reach the pages.
    """
    return f"api_{derived_token(host_token, f'script {device_id}')}"
