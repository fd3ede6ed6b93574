"""Fills a protobuf `oneof` from a value's type, so that callers need not name the field."""

from google.protobuf.message import Message


def set_by_type(holder: Message, oneof: str, value: Message) -> None:
    fields = holder.DESCRIPTOR.oneofs_by_name[oneof].fields
    for field in fields:
        if field.message_type and field.message_type == getattr(value, "DESCRIPTOR", None):
            getattr(holder, field.name).CopyFrom(value)
            getattr(holder, field.name).SetInParent()
            return
    allowed = ", ".join(field.message_type.name for field in fields if field.message_type)
    raise TypeError(
        f"a {holder.DESCRIPTOR.name} cannot hold {type(value).__name__}:"
        f" give text, or one of {allowed} from wits.schema"
    )
