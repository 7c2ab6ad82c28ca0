"""Loopback servers that speak Telegram's and Feishu's protocols, so that tests go through the real SDKs."""

import json
import logging
import queue
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl

from lark_channel.ws.pb.pbbp2_pb2 import Frame
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

# Only ends a test that would otherwise hang.
PATIENCE = 60
TOKEN, SECRET = "4242:t0ken-of-the-bot", "s3cret-of-the-app"
# A daemon that is killed in mid-handshake is no fault of the server's.
logging.getLogger("websockets.server").setLevel(logging.CRITICAL)


def until(holds):
    deadline = time.monotonic() + PATIENCE
    while not (found := holds()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


class Sent(NamedTuple):
    chat: str
    text: str
    # Each button's value, by its label.
    buttons: dict
    fields: dict
    time: float


class _Platform:
    def __init__(self):
        self.sent, self.is_down, self._ids, self._read = [], False, count(1), 0
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length") or 0)).decode()
                status, answer = (502, {}) if outer.is_down else outer.answer(self.path, body)
                with suppress(ConnectionError):
                    self.send_response(status)
                    self.send_header("Content-Type", "application/json")
                    self.end_headers()
                    self.wfile.write(json.dumps(answer).encode())

            do_GET = do_POST

            def log_message(self, *arguments):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()

    def next_sent(self):
        until(lambda: len(self.sent) > self._read)
        self._read += 1
        return self.sent[self._read - 1]

    def close(self):
        self._http.shutdown()
        self._http.server_close()


class TelegramServer(_Platform):
    name = "telegram"

    def __init__(self):
        self.updates, self.refusals, self.polls = [], [], 0
        self._news = threading.Condition()
        super().__init__()
        self.settings = {"telegram.token": TOKEN, "telegram.base_url": self.url}

    def answer(self, path, body):
        token, method = path.removeprefix("/bot").split("/")
        fields, result = dict(parse_qsl(body)), True
        if token != TOKEN:
            return 401, {"ok": False, "description": "Unauthorized"}
        if method == "getMe":
            result = {"id": 4242, "is_bot": True, "first_name": "Steward", "username": "my_steward_bot"}
        elif method == "getUpdates":
            with self._news:
                self.polls += 1
                self.updates = [one for one in self.updates if one["update_id"] >= int(fields.get("offset", 0))]
                self._news.wait_for(lambda: self.updates or self.is_down, float(fields.get("timeout", 0)))
                result = list(self.updates)
        elif method == "sendMessage":
            if self.refusals:
                return self.refusals.pop(0)
            if len(fields["text"].encode("utf-16-le")) > 2 * 4096:
                return 400, {"ok": False, "description": "Bad Request: message is too long"}
            rows = json.loads(fields.get("reply_markup", "{}")).get("inline_keyboard", [])
            buttons = {button["text"]: button["callback_data"] for row in rows for button in row}
            self.sent.append(Sent(fields["chat_id"], fields["text"], buttons, fields, time.time()))
            result = self._message(fields["chat_id"], next(self._ids))
        return 200, {"ok": True, "result": result}

    def _message(self, user, id, kind="private"):
        sender = {"id": int(user), "is_bot": False, "first_name": "Someone"}
        return {"message_id": id, "date": int(time.time()), "chat": {"id": int(user), "type": kind}, "from": sender}

    def _deliver(self, **update):
        with self._news:
            self.updates.append({"update_id": next(self._ids), **update})
            self._news.notify_all()

    def say(self, text, user="7", id=None, group=False):
        """With no text, it is a voice message."""
        content = {"text": text} if text else {"voice": {"file_id": "v", "file_unique_id": "v", "duration": 2}}
        self._deliver(message=self._message(user, id or next(self._ids), "group" if group else "private") | content)

    def press(self, value, user="7"):
        message = self._message(user, 1)
        press = {"id": str(next(self._ids)), "from": message["from"], "chat_instance": "1", "message": message}
        self._deliver(callback_query=press | {"data": value})

    def drop(self):
        with self._news:
            self.is_down = True
            self._news.notify_all()


class FeishuServer(_Platform):
    name = "feishu"

    def __init__(self):
        self.codes, self._events, self._uuids = [], queue.Queue(), set()
        self._sockets = serve(self._converse, "127.0.0.1", 0)
        threading.Thread(target=self._sockets.serve_forever, daemon=True).start()
        super().__init__()
        self.settings = {"feishu.app_id": "cli_steward", "feishu.app_secret": SECRET, "feishu.base_url": self.url}

    def answer(self, path, body):
        fields = json.loads(body or "{}")
        if (secret := fields.get("app_secret") or fields.get("AppSecret")) and secret != SECRET:
            return 200, {"code": 10014, "msg": f"app secret invalid: {secret}"}
        if "tenant_access_token" in path:
            return 200, {"code": 0, "tenant_access_token": "t-access", "expire": 7200}
        if path == "/callback/ws/endpoint":
            address = f"ws://127.0.0.1:{self._sockets.socket.getsockname()[1]}/ws?device_id=1&service_id=1&ticket=t1ck"
            return 200, {"code": 0, "data": {"URL": address}}
        if path == "/open-apis/im/v1/messages?receive_id_type=chat_id" and fields["uuid"] not in self._uuids:
            self._uuids.add(fields["uuid"])
            content = json.loads(fields["content"])
            words, *rows = content.get("elements") or [{"text": {"content": content["text"]}}]
            buttons = {one["text"]["content"]: one["value"] for row in rows for one in row["actions"]}
            chat = fields["receive_id"].removeprefix("oc_")
            self.sent.append(Sent(chat, words["text"]["content"], buttons, fields, time.time()))
        return 200, {"code": 0, "bot": {"app_name": "my_steward_bot"}, "data": {"message_id": "om_0"}}

    def _converse(self, socket):
        """An event that is not confirmed waits for the next connection."""
        while not self.is_down and socket.close_code is None:
            try:
                event = self._events.get(timeout=0.1)
            except queue.Empty:
                continue
            frame = Frame(SeqID=1, LogID=1, service=1, method=1, payload=json.dumps(event).encode())
            for key, value in {"type": "event", "message_id": "m", "trace_id": "t", "sum": "1", "seq": "0"}.items():
                frame.headers.add(key=key, value=value)
            try:
                socket.send(frame.SerializeToString())
                while not (answer := Frame.FromString(socket.recv(PATIENCE))).method:
                    pass
                self.codes.append(json.loads(answer.payload)["code"])
            except ConnectionClosed:
                return self._events.put(event)
        return None

    def _deliver(self, kind, event):
        header = {"event_id": f"e{next(self._ids)}", "event_type": kind}
        self._events.put({"schema": "2.0", "header": header, "event": event})

    def say(self, text, user="7", id=None, group=False):
        message = {
            "message_id": f"om_{id or next(self._ids)}",
            "chat_id": "oc_group" if group else f"oc_{user}",
            "chat_type": "group" if group else "p2p",
            "message_type": "text" if text else "audio",
            "content": json.dumps({"text": text} if text else {"file_key": "v"}),
        }
        sender = {"sender_id": {"open_id": user}, "sender_type": "user"}
        self._deliver("im.message.receive_v1", {"sender": sender, "message": message})

    def press(self, value, user="7"):
        event = {"operator": {"open_id": user}, "action": {"value": value}, "context": {"open_chat_id": f"oc_{user}"}}
        self._deliver("card.action.trigger", event)

    def drop(self):
        self.is_down = True

    def close(self):
        self.drop()
        self._sockets.shutdown()
        super().close()
