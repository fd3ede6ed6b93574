"""Calls to an OpenAI-compatible server, through the official client."""

import asyncio
import json
import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wits import schema
from wits.errors import WitsError

if TYPE_CHECKING:
    from openai import AsyncOpenAI

LONGEST_ANSWER = 4000
LONGEST_FAULT = 300
SHORTEST_SECRET = 8  # Less is a placeholder, such as "none", which an answer may hold by chance.
USUAL_VARIABLE = "OPENAI_API_KEY"


class SetupFault(WitsError):
    """No call can work until the user changes something."""


@dataclass(frozen=True)
class Model:
    """An agent's `llm`, as the scenario's reader has checked it."""

    model: str
    persona: str
    url: str
    key_from: str
    timeout: float
    options: dict[str, Any]


class Server:
    def __init__(self, model: Model) -> None:
        try:
            import openai  # noqa: F401  It is slow to load, and only this class needs it.
        except ImportError:
            raise SetupFault(
                "`llm` needs the package openai; install Wits with its extra `llm`,"
                ' as in: pip install ".[llm]"'
            ) from None
        self.model = model
        self._variable = model.key_from or USUAL_VARIABLE
        self._key = os.environ.get(self._variable, "").strip()
        self._url = model.url or os.environ.get("OPENAI_BASE_URL")
        if model.key_from and not self._key:
            raise SetupFault(f"${self._variable} is not set; put the server's key in it")
        if not (self._key.isascii() and self._key.isprintable()):
            raise SetupFault(f"${self._variable} holds characters that no key has; set it anew")
        # Without an address the client turns to OpenAI, which only OpenAI's own variable asks for.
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
        try:
            async with asyncio.timeout(self.model.timeout):
                body = await self._post(instructions, situation, answer_schema)
            self._read(json.loads(body), call)
        except (TimeoutError, openai.APITimeoutError):
            call.fault = f"no answer came within {self.model.timeout:g} s"
        except openai.APIConnectionError:
            call.fault = "the server cannot be reached"
        except openai.APIStatusError as error:
            call.fault = self._explain(error.status_code, error.message)
            if error.status_code in (401, 404) and not has_worked:
                raise SetupFault(call.fault) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            call.fault = "the server's reply is no chat completion"
        return call

    async def _post(self, instructions: str, situation: str, answer: dict[str, Any]) -> bytes:
        client = _client_for(self._url or None, self._key or "none")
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
        return f"the server answered with status {status}: {self._safe(detail, LONGEST_FAULT)}{advice}"

    def _safe(self, text: str, longest: int) -> str:
        """Fit to be stored with the run."""
        if len(self._key) >= SHORTEST_SECRET:
            text = text.replace(self._key, "[the key]")
        return text[:longest].replace("\0", " ").encode(errors="replace").decode()


# A client belongs to one event loop, and the agents on that loop share its connections.
_clients: dict[object, tuple["AsyncOpenAI", asyncio.Task[None]]] = {}


def _client_for(url: str | None, key: str) -> "AsyncOpenAI":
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
