"""`wits relay` against Python's json_format, with this process in the broker's place."""

import base64
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
import zmq
from google.protobuf import json_format
from google.protobuf.descriptor import FieldDescriptor as Field
from harness import BUILD, PATIENCE_SECONDS, WITS

sys.path.insert(0, str(BUILD / "schemas"))
from wits.turn_pb2 import Decision, Percept  # noqa: E402
from wits.wire_pb2 import FromBroker, ToBroker  # noqa: E402

PARROT = """
import sys
with open("heard", "wb") as heard, open("replies", "rb") as replies:
    for line, reply in zip(sys.stdin.buffer, replies):
        heard.write(line)
        sys.stdout.buffer.write(reply)
        sys.stdout.flush()
"""
SAMPLES = {
    Field.CPPTYPE_UINT32: [0, 1, 2**31, 2**32 - 1],
    Field.CPPTYPE_INT32: [0, -1, -(2**31), 2**31 - 1],
    Field.CPPTYPE_UINT64: [0, 7, 2**53 + 1, 2**63, 2**64 - 1],
    Field.CPPTYPE_INT64: [0, -7, 2**53 + 1, -(2**63), 2**63 - 1],
    Field.CPPTYPE_DOUBLE: [0.0, 0.1, -2.0, 1e20, 5e-324, 1.7976931348623157e308],
    Field.CPPTYPE_BOOL: [False, True],
    Field.CPPTYPE_STRING: ["", "cup", 'a "b"\\\n\t\x01/', "Küche 你好 🙂", "1" * 30],
}


def relay(percepts, replies, **welcome):
    """Returns the lines that the program read, its decisions, and the relay's complaint."""
    Path("replies").write_text("".join(f"{reply}\n" for reply in replies))
    welcome = {"seats": [{"name": "ann"}], "profiles": [{}]} | welcome
    with zmq.Context() as context, context.socket(zmq.ROUTER) as broker:
        broker.linger, broker.rcvtimeo = 0, 1000 * PATIENCE_SECONDS
        broker.bind("ipc://broker")
        environment = os.environ | {"WITS_BROKER": "ipc://broker", "WITS_TOKEN": "t"}
        command = [WITS, "relay", "--", sys.executable, "-c", PARROT]
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as run:
            address, _ = broker.recv_multipart()

            def send(**frame):
                broker.send_multipart([address, FromBroker(**frame).SerializeToString()])

            send(welcome=welcome)
            for tick, percept in percepts.items():
                seen = percept.SerializeToString()
                packed = {"agents": [0], "lengths": [len(seen)], "joined": seen}
                send(turn={"tick": tick, "percepts": packed})
            send(end={})
            complaint = run.communicate(timeout=PATIENCE_SECONDS)[1]
        assert run.returncode == bool(complaint) and "Sanitizer" not in complaint, complaint
        answers = [] if complaint else [broker.recv_multipart()[1] for _ in percepts]
    decisions = [
        Decision.FromString(ToBroker.FromString(a).answer.decisions.joined) for a in answers
    ]
    return (
        [json.loads(line) for line in Path("heard").read_bytes().splitlines()],
        decisions,
        complaint,
    )


def sample(field, dice):
    if field.enum_type:
        return dice.choice(field.enum_type.values).number
    if field.type == Field.TYPE_BYTES:
        return dice.randbytes(dice.randrange(8))
    return dice.choice(SAMPLES[field.cpp_type])


def fill(message, dice, reached):
    for field in message.DESCRIPTOR.fields:
        if dice.random() < (0.8 if field.containing_oneof else 0.4):
            continue
        reached.add(field.full_name)
        value = getattr(message, field.name)
        if field.label == Field.LABEL_REPEATED:
            for _ in range(dice.randrange(1, 3)):
                if field.message_type:
                    fill(value.add(), dice, reached)
                else:
                    value.append(sample(field, dice))
        elif field.message_type:
            value.SetInParent()
            fill(value, dice, reached)
        else:
            setattr(message, field.name, sample(field, dice))
    return message


def fields_under(descriptor):
    inner = [fields_under(field.message_type) for field in descriptor.fields if field.message_type]
    return {field.full_name for field in descriptor.fields}.union(*inner)


def respelled(message, dice):
    """In any of the ways that the standard lets a reader be given it."""

    def spell(field, value):
        if field.message_type:
            return respelled(value, dice)
        if field.enum_type:
            return dice.choice([value, field.enum_type.values_by_number[value].name])
        if field.type == Field.TYPE_BYTES:
            text = dice.choice([base64.b64encode, base64.urlsafe_b64encode])(value).decode()
            return dice.choice([text, text.rstrip("=")])
        return value if isinstance(value, bool) else dice.choice([value, str(value)])

    given = dict(message.ListFields())
    written = {}
    for field in dice.sample(list(message.DESCRIPTOR.fields), len(message.DESCRIPTOR.fields)):
        name = dice.choice([field.name, field.json_name])
        if field in given and field.label == Field.LABEL_REPEATED:
            written[name] = [spell(field, item) for item in given[field]]
        elif field in given:
            written[name] = spell(field, given[field])
        elif not field.containing_oneof and dice.random() < 0.2:
            written[name] = None
    return written


def test_every_field_is_written_and_read_as_python_does():
    dice, reached = random.Random(1), set()
    percepts = [fill(Percept(), dice, reached) for _ in range(400)]
    decisions = [fill(Decision(), dice, reached) for _ in percepts]
    assert reached == fields_under(Percept.DESCRIPTOR) | fields_under(Decision.DESCRIPTOR)
    standard = [json.dumps(json_format.MessageToDict(each)) for each in decisions]
    varied = [json.dumps(respelled(each, dice), ensure_ascii=False) for each in decisions]
    assert [json_format.Parse(text, Decision()) for text in varied] == decisions
    lines, answers, complaint = relay(dict(enumerate(percepts * 2)), standard + varied)
    assert not complaint and answers == decisions * 2
    for line, percept in zip(lines, percepts * 2, strict=True):
        expected = json_format.MessageToDict(percept)
        assert json.dumps(line["percept"], sort_keys=True) == json.dumps(expected, sort_keys=True)


def test_a_whole_number_may_have_a_point_or_an_exponent():
    replies = ['{"wakeAt": 3.0}', '{"wakeAt": 3e2}', '{"wakeAt": "3e1"}']
    _, answers, _ = relay(dict.fromkeys(range(3), Percept()), replies)
    assert [answer.wake_at for answer in answers] == [3, 300, 30]


@pytest.mark.parametrize(
    ("reply", "complaint"),
    [
        ('{"wakeat": 1}', 'it has the unknown field "wakeat" (did you mean "wakeAt"?)'),
        ('{"wakeAt": -1}', "wakeAt must be a whole number from 0 to 18446744073709551615"),
        ('{"wakeAt": 18446744073709551616}', "wakeAt must be a whole number"),
        ('{"wakeAt": 1.5}', "wakeAt must be a whole number"),
        ('{"wakeAt": " 1"}', "wakeAt must be a whole number"),
        ('{"wakeAt": true}', "wakeAt must be a whole number"),
        ('{"wakeAt": 1, "wakeAt": 2}', "duplicate object key"),
        ('{"action": {"ticks": 4294967296}}', "action.ticks must be a whole number from 0 to 42"),
        ('{"action": {"position": {"x": "-9223372036854775809"}}}', "x must be a whole number"),
        ('{"action": {"verb": 3}}', "action.verb must be a string"),
        ('{"action": 3}', "action must be an object"),
        ('{"askDirectory": 1}', "askDirectory must be true or false"),
        ('{"progress": "finished"}', 'did you mean "PROGRESS_FINISHED"?'),
        ('{"subscribe": "news"}', "subscribe must be a list"),
        ('{"subscribe": ["a", null]}', "subscribe[1] must be a string"),
        ('{"subscribe": ["\\ud800"]}', "not JSON"),
        ('{"messages": [{}, {"text": "", "bid": {}}]}', 'messages[1].bid cannot go with "text"'),
        ('{"messages": [{"data": "a"}]}', "data must be a string in base64"),
        ("{} {}", "not JSON"),
    ],
)
def test_what_python_refuses_is_refused_with_its_field(reply, complaint):
    with pytest.raises(json_format.ParseError):
        json_format.Parse(reply, Decision())
    assert complaint in relay({0: Percept()}, [reply])[2]


@pytest.mark.parametrize(
    ("reply", "complaint"),
    [
        ('{"progress": 9}', "progress is not a value of Progress"),
        ('{"subscribe": ["\\u0000"]}', "holds a NUL"),
        ('{"wakeAt": 1, "wake_at": 2}', 'wakeAt is also given as "wake_at"'),
        ('{"notes": [{"rates": {"things": [{"value": "NaN"}]}}]}', "must be a finite number"),
        ("[]", "it must be an object"),
        pytest.param('{"subscribe": ["%s"]}' % ("a" * 2**23), "more than 8 MiB", id="large"),
    ],
)
def test_so_is_what_the_broker_would_refuse_or_has_no_one_meaning(reply, complaint):
    assert complaint in relay({0: Percept()}, [reply])[2]


def test_revised_settings_and_parameters_come_with_the_next_turn():
    def revisions(*ticks):
        return [{"tick": tick, "json": json.dumps({"from": tick}, indent=1)} for tick in ticks]

    welcome = {"parameters": '{"from": 0}', "revisions": revisions(3, 4, 9)}
    welcome["profiles"] = [{"settings": '{"from": 0}', "revisions": revisions(1, 6)}]
    lines, _, _ = relay(dict.fromkeys([1, 2, 5, 6, 8], Percept()), ["{}"] * 5, **welcome)
    sent = [[line.get(key, {}).get("from") for line in lines] for key in ("parameters", "settings")]
    assert sent == [[0, None, 4, None, None], [1, None, None, 6, None]]
