"""The CURVE keys that the environment names. No error quotes a secret."""

import json
import os
import re
import stat
from typing import NamedTuple

import zmq
from zmq.utils import z85

from wits.errors import WitsError

KEY_FILE, BROKER_KEY = "WITS_KEY_FILE", "WITS_BROKER_KEY"
FORMAT = 1
LARGEST_FILE_BYTES = 1 << 20
OPEN_TO_OTHERS = stat.S_IRGRP | stat.S_IWGRP | stat.S_IROTH | stat.S_IWOTH
HEX_KEY = re.compile("[0-9a-fA-F]{64}")


class Keys(NamedTuple):
    """In Z85, as ZeroMQ takes them."""

    public: bytes
    secret: bytes
    broker: bytes


def keys_from_environment() -> Keys | None:
    path, broker_text = os.environ.get(KEY_FILE), os.environ.get(BROKER_KEY)
    if not path and not broker_text:
        return None
    if not path or not broker_text:
        given, missing = (KEY_FILE, BROKER_KEY) if path else (BROKER_KEY, KEY_FILE)
        raise WitsError(f"{given} is set but {missing} is not; set both to use keys, or neither")
    public, secret = _read_pair(path)
    if not (broker := _from_hex(broker_text)):
        raise WitsError(f"{BROKER_KEY}: a key is 64 hexadecimal digits, as `wits keygen` prints it")
    return Keys(public, secret, broker)


def _from_hex(text: object) -> bytes | None:
    if not isinstance(text, str) or not HEX_KEY.fullmatch(text):
        return None
    return bytes(z85.encode(bytes.fromhex(text)))


def _read_pair(path: str) -> tuple[bytes, bytes]:
    try:
        with open(path, "rb") as file:
            pair, mode = _parse_pair(file.read(LARGEST_FILE_BYTES)), os.fstat(file.fileno()).st_mode
        if not stat.S_ISREG(mode) or not mode & OPEN_TO_OTHERS:
            return pair
        fault = (
            f"other users can read or change the secret key in {path};"
            " run `chmod 600` on it, or make a new one if they may have seen it"
        )
    except OSError as error:
        fault = f"cannot open {path}: {error.strerror}; make one with `wits keygen`"
        if HEX_KEY.search(path):
            fault = "cannot open the key file; give its path, and not the key itself"
    except WitsError as error:
        fault = f"{path} is no key file: {error}; make one with `wits keygen`"
    raise WitsError(f"{KEY_FILE}: {fault}")


def _parse_pair(text: bytes) -> tuple[bytes, bytes]:
    try:
        file = json.loads(text)
    except (ValueError, RecursionError):
        file = None
    if not isinstance(file, dict):
        raise WitsError("it is not a JSON object")
    if file.get("format") != FORMAT:
        raise WitsError(f'its "format" is not {FORMAT}')
    public, secret = _from_hex(file.get("public")), _from_hex(file.get("secret"))
    if not public or not secret:
        raise WitsError(f'its "{"secret" if public else "public"}" is not 64 hexadecimal digits')
    if zmq.curve_public(secret) != public:
        raise WitsError("its two keys do not belong together")
    return public, secret
