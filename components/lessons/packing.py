"""A whole lesson as text that travels in a link. Saved links depend on this format.

It is `1.`, then unpadded URL-safe base64 of a CRC-32 and of Brotli's output. Inside is the JSON
list [title, summary, step, …], where a step lists its FIELDS, less any empty ones at its end.
"""

import base64
import json
import re
import zlib

import brotli

from core.refusals import SettingError

from .lesson import MOST_BYTES, TOO_LARGE, Lesson, Step

VERSION = "1"
PACKED = re.compile(r"(\d+)\.(.*)", re.DOTALL)  # no lesson's name begins with a number and a dot
FIELDS = "text link question choices correct explanation reveal look claims".split()  # noqa: SIM905
MOST_PACKED = 20_000  # characters
DAMAGED = "The lesson in this link is damaged, or was cut short. Ask for the link again."


def pack(lesson: Lesson) -> str:
    parts = [lesson.title, lesson.summary, *map(_listed, lesson.steps)]
    plain = json.dumps(parts, ensure_ascii=False, separators=(",", ":")).encode()
    if len(plain) > MOST_BYTES:
        raise SettingError(TOO_LARGE, "lesson")
    body = _checksum(plain) + brotli.compress(plain)
    packed = f"{VERSION}.{base64.urlsafe_b64encode(body).decode().rstrip('=')}"
    if len(packed) > MOST_PACKED:
        raise SettingError("This lesson is too long for a link. Split it in two.", "lesson")
    return packed


def unpack(packed: str) -> Lesson:
    version, _, text = packed.partition(".")
    if version != VERSION:
        raise SettingError("The lesson in this link needs a newer release of the lab.", "lesson")
    try:
        body, unpacker = base64.urlsafe_b64decode(text + "=="), brotli.Decompressor()
        plain = unpacker.process(body[4:], output_buffer_limit=MOST_BYTES + 1)
        if len(plain) <= MOST_BYTES and body[:4] == _checksum(plain):
            title, summary, *steps = json.loads(plain)
            named = [dict(zip(FIELDS, step, strict=False)) for step in steps]
            return Lesson.checked({"title": title, "summary": summary, "steps": named})
    except (ValueError, TypeError, RecursionError, brotli.error):
        plain = b""
    raise SettingError(TOO_LARGE if len(plain) > MOST_BYTES else DAMAGED, "lesson")


def _listed(step: Step) -> list[object]:
    fields = [getattr(step, name) for name in FIELDS]
    while len(fields) > 1 and not fields[-1]:
        fields.pop()
    return fields


def _checksum(plain: bytes) -> bytes:
    return zlib.crc32(plain).to_bytes(4)
