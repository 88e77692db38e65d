"""Parses a record from a file, in any of the ways in which people save one."""

import json

from parlour_protocol.records import Record
from parlour_protocol.validation import ValidationError, structure
from parlour_protocol.wording import printable


class NotARecord(Exception):
    """The data is not a record. The message says why."""


def parse_record(data: bytes) -> Record:
    """Accepts the record alone, or the whole reply that carried it, in UTF-8, -16 or -32."""
    fields = _parse(_decode(data))
    if isinstance(fields, dict) and fields.get("type") == "error":
        raise NotARecord(f"It holds the server's refusal: {printable(str(fields.get('message')))}")
    if isinstance(fields, dict) and "record" in fields:
        fields = fields["record"]
    if not isinstance(fields, dict):
        raise NotARecord("A record is a JSON object, and this is not one.")
    try:
        json.dumps(fields, ensure_ascii=False).encode()
        return structure(fields, Record)
    except UnicodeEncodeError:
        raise NotARecord("One of its strings has half of a surrogate pair.") from None
    except ValidationError as error:
        raise NotARecord(str(error)) from None


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise NotARecord("It is not text in UTF-8 or UTF-16.") from None


def _parse(text: str) -> object:
    if not text.strip():
        raise NotARecord("It is empty.")
    try:
        return json.loads(text, object_pairs_hook=_reject_repeated_keys)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise NotARecord(f"It is not JSON, at {place}: {error.msg.lower()}.") from None
    except (RecursionError, ValueError):
        raise NotARecord("It is nested too deeply, or has a number far too long.") from None


def _reject_repeated_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Rejects a repeated key, since a person might read one value while the other is verified."""
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise NotARecord(f"It has `{printable(key[:40])}` twice in one object.")
        fields[key] = value
    return fields
