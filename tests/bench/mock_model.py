"""An OpenAI-compatible server on loopback, whose answers a function makes."""

import contextlib
import json
import re
import threading
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple, Self


@dataclass(frozen=True)
class Call:
    body: dict[str, Any]
    authorization: str

    @property
    def prompt(self) -> str:
        return "\n\n".join(message["content"] for message in self.body["messages"])

    @property
    def agent(self) -> str:
        return self.prompt.removeprefix("You are ").partition(".")[0]

    @property
    def chance(self) -> float:
        """From 0 to 1, and the same for the same prompt."""
        return zlib.crc32(self.prompt.encode()) / 2**32


class Raw(NamedTuple):
    """A whole reply, in place of a completion."""

    status: int
    body: str


Answer = dict[str, Any] | str | Raw  # A choice, or the model's very words.


def _as_reply(call: Call, answer: Answer) -> Raw:
    if isinstance(answer, Raw):
        return answer
    text = answer if isinstance(answer, str) else json.dumps({"choice": answer})
    usage = {"prompt_tokens": len(call.prompt.split()), "completion_tokens": len(text.split())}
    choice = {"index": 0, "message": {"role": "assistant", "content": text}}
    return Raw(200, json.dumps({"choices": [choice], "usage": usage}))


class _Handler(BaseHTTPRequestHandler):
    server: "MockModel"

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call(body, self.headers["Authorization"])
        self.server.calls.append(call)
        reply = _as_reply(call, self.server.answer(call))
        encoded = reply.body.encode()
        with contextlib.suppress(ConnectionError):  # The caller may have been killed.
            self.send_response(reply.status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(encoded)))
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(encoded)

    def log_message(self, format: str, *arguments: object) -> None:
        pass


class MockModel(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, answer: Callable[[Call], Answer]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.calls: list[Call] = []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


def stroller(choices: int, seconds: tuple[float, float] = (0, 0)) -> Callable[[Call], Answer]:
    """Walks or waits so many times, and finishes. All that it does follows from the prompt."""

    def answer(call: Call) -> Answer:
        least, most = seconds
        time.sleep(least + (most - least) * call.chance)
        if len(re.findall(r"You have done|You chose to wait", call.prompt)) >= choices:
            return {"do": "finish"}
        schema = call.body["response_format"]["json_schema"]["schema"]
        kinds = [kind["properties"] for kind in schema["properties"]["choice"]["anyOf"]]
        [targets] = [kind["target"]["enum"] for kind in kinds if kind["do"]["enum"] == ["go"]]
        ways: list[Answer] = [{"do": "go", "target": t} for t in targets if t.startswith("room")]
        ways += [{"do": "wait", "ticks": ticks} for ticks in (5, 10, 20)]
        return ways[zlib.adler32(call.prompt.encode()) % len(ways)]

    return answer


def strollers(count: int, url: str, thinks: int) -> dict[str, Any]:
    """A scenario for that model."""
    llm = {"model": "mock", "url": url, "persona": "You like a stroll."}
    stroller = {"count": count, "in": {"any": "room"}, "knows": {"places": "all"}, "llm": llm}
    return {
        "places": {"hall": {}, "room": {"count": 6, "doors": ["hall"]}},
        "agents": {"stroller": stroller | {"thinks": thinks}},
    }
