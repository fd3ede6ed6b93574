"""Keeps text from outside apart from a prompt's own words."""

import json
import re

LONGEST_QUOTE = 500


def quote(text: str) -> str:
    """As a JSON string on one line, so that nothing in it can end the quotation."""
    clipped = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."
    return json.dumps("".join(c if c.isprintable() else " " for c in clipped), ensure_ascii=False)


def word(value: object) -> str:
    """A name, a type or a value. Others can make these up too, so only one word goes bare."""
    text = str(value)
    return text if re.fullmatch(r"[\w.-]{1,60}", text) else quote(text)
