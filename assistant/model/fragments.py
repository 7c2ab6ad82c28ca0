"""Putting streamed tool calls together.

The SDK can do this only for OpenAI's own shape. Other providers leave out the index or the id, give two calls the same
index, or repeat the id and the name in every fragment.
"""

import json
import secrets
from typing import Any

from assistant.model.messages import ToolCall, ToolCalls
from assistant.text.prose import printable


class Fragments:
    def __init__(self) -> None:
        self._found = ToolCalls()
        self._at_index: dict[int, ToolCall] = {}

    def take(self, delta: dict[str, Any]) -> str:
        """Returns what the model wrote in it, other than the reply's text."""
        reasoning = delta.get("reasoning_content") or ""
        self._found.reasoning_content += reasoning
        self._found.reasoning_details += delta.get("reasoning_details") or ()
        return (reasoning or delta.get("reasoning") or "") + "".join(map(self._add, delta.get("tool_calls") or ()))

    def whole(self) -> ToolCalls:
        taken = {""}
        for call in self._found.calls:
            # Each result must name its own call. Nine letters and digits suit the strictest provider.
            call.id = secrets.token_hex(5)[:9] if call.id in taken else call.id
            call.name, call.arguments = printable(call.name).strip(), printable(call.arguments)
            taken.add(call.id)
        return self._found

    def _add(self, fragment: dict[str, Any]) -> str:
        function, index = fragment.get("function") or {}, fragment.get("index")
        id, name, arguments = fragment.get("id") or "", function.get("name") or "", function.get("arguments") or ""
        arguments = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
        if not (id or name or arguments or fragment.get("extra_content")):
            return ""
        call = self._continued(id, index)
        # With neither an id nor an index of its own, a call shows that it is new by its name or by opening anew.
        if not call or (name and call.name not in ("", name)) or (arguments.lstrip()[:1] == "{" and _is_whole(call)):
            call = ToolCall(name=call.name if call else "")
            self._found.calls.append(call)
        if index is not None:
            self._at_index[index] = call
        call.id, call.name, call.arguments = call.id or id, name or call.name, call.arguments + arguments
        call.extra_content = fragment.get("extra_content") or call.extra_content
        return name + arguments

    def _continued(self, id: str, index: int | None) -> ToolCall | None:
        calls = self._found.calls
        if id:
            placed = calls if index is None else [call] if (call := self._at_index.get(index)) else []
            return next((call for call in reversed(placed) if call.id == id), None)
        return self._at_index.get(index) if index is not None else calls[-1] if calls else None


def _is_whole(call: ToolCall) -> bool:
    return call.arguments.rstrip().endswith("}") and call.parsed() is not None
