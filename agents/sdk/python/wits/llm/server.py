"""Calls to an OpenAI-compatible server, through the official client."""

import asyncio
import importlib.util
import json
import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from wits import schema
from wits.errors import WitsError

if TYPE_CHECKING:
    from openai import AsyncOpenAI

LONGEST_ANSWER = 4000
LONGEST_FAULT = 300
SHORTEST_SECRET = 8  # Less is a placeholder, such as "none", which an answer may hold by chance.
USUAL_VARIABLE = "OPENAI_API_KEY"
OPENAI_URL = "https://api.openai.com/v1"


class SetupFault(WitsError):
    """No call can work until the user changes something."""


@dataclass(frozen=True)
class Model:
    """An agent's `llm`, as the scenario's reader has checked it."""

    model: str
    persona: str
    url: str
    key_from: str
    chooses: list[str]
    timeout: float
    options: dict[str, Any]


class Server:
    def __init__(self, model: Model) -> None:
        if not importlib.util.find_spec("openai"):  # It is slow to load, so that waits for a call.
            raise SetupFault(
                "`llm` needs the package openai; install Wits with its extra `llm`,"
                ' as in: pip install ".[llm]"'
            )
        self.model = model
        self._variable = model.key_from or USUAL_VARIABLE
        self._key = os.environ.get(self._variable, "").strip()
        self._url = model.url or os.environ.get("OPENAI_BASE_URL", "")
        if model.key_from and not self._key:
            raise SetupFault(f"${self._variable} is not set; put the server's key in it")
        if self._url and not _is_address(self._url):  # It may hold a secret, so it is not shown.
            raise SetupFault(
                "the server's address is malformed; write one like http://HOST:PORT/v1"
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise SetupFault(f"${self._variable} holds characters that no key has; set it anew")
        # Only OpenAI's own variable shows that the user has chosen OpenAI.
        if not self._url and not (self._key and self._variable == USUAL_VARIABLE):
            raise SetupFault(
                f"no server is named for {model.model}; give `llm` a `url`, or set"
                f" $OPENAI_BASE_URL, or set ${USUAL_VARIABLE} to use OpenAI's"
            )

    async def consult(
        self, instructions: str, situation: str, answer_schema: dict[str, Any], has_worked: bool
    ) -> schema.Consultation:
        """A call that comes to nothing has a `fault`. A key or a model that the server does not
        know is a SetupFault, unless it `has_worked` before."""
        import openai

        call = schema.Consultation(model=self.model.model, prompt=f"{instructions}\n\n{situation}")
        client = _client_for(self._url or OPENAI_URL, self._key or "none")
        try:
            async with asyncio.timeout(self.model.timeout):
                body = await self._post(client, instructions, situation, answer_schema)
            self._read(json.loads(body), call)
        except (TimeoutError, openai.APITimeoutError):
            call.fault = f"no answer came within {self.model.timeout:g} s"
        except openai.APIConnectionError:
            call.fault = "the server cannot be reached"
        except openai.APIStatusError as error:
            call.fault = self._explain(error.status_code, error.response.text)
            if error.status_code in (401, 404) and not has_worked:
                raise SetupFault(call.fault) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            call.fault = "the server's reply is no chat completion"
        return call

    async def _post(
        self, client: "AsyncOpenAI", instructions: str, situation: str, answer: dict[str, Any]
    ) -> bytes:
        response = await client.chat.completions.with_raw_response.create(
            model=self.model.model,
            messages=[
                {"role": "system", "content": instructions},
                {"role": "user", "content": situation},
            ],
            response_format={
                "type": "json_schema",
                "json_schema": {"name": "choice", "schema": answer, "strict": True},
            },
            extra_body=self.model.options,
            timeout=self.model.timeout,
        )
        return response.content

    def _read(self, reply: Any, call: schema.Consultation) -> None:
        usage = reply.get("usage") or {}
        call.prompt_tokens = usage.get("prompt_tokens") or 0
        call.answer_tokens = usage.get("completion_tokens") or 0
        message = reply["choices"][0]["message"]
        call.answer = self._safe(message.get("content") or "", LONGEST_ANSWER)
        if not call.answer:
            refusal = self._safe(message.get("refusal") or "", LONGEST_FAULT)
            call.fault = f"the model refused: {refusal}" if refusal else "the answer is empty"

    def _explain(self, status: int, detail: str) -> str:
        if status in (401, 403):  # Servers repeat part of a wrong key, so their words are dropped.
            return f"the server refused the call with status {status}; check ${self._variable}"
        advice = "; check `model`, and that the address ends in /v1" if status == 404 else ""
        return (
            f"the server answered with status {status}: {self._safe(detail, LONGEST_FAULT)}{advice}"
        )

    def _safe(self, text: str, longest: int) -> str:
        """Fit to be stored with the run."""
        if len(self._key) >= SHORTEST_SECRET:
            text = text.replace(self._key, "[the key]")
        return text[:longest].replace("\0", " ").encode(errors="replace").decode()


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        return is_whole and url.isprintable()
    except ValueError:
        return False


# A client belongs to one event loop, and the agents on that loop share its connections.
_clients: dict[object, tuple["AsyncOpenAI", asyncio.Task[None]]] = {}


def _client_for(url: str, key: str) -> "AsyncOpenAI":
    from openai import AsyncOpenAI

    async def close_with_the_loop() -> None:
        try:
            await asyncio.Future()
        finally:
            await _clients.pop(which)[0].close()

    which = asyncio.get_running_loop(), url, key
    if which not in _clients:
        client = AsyncOpenAI(base_url=url, api_key=key)
        _clients[which] = client, asyncio.create_task(close_with_the_loop())
    return _clients[which][0]
