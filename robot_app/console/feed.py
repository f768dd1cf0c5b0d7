"""One page's socket. An update goes out only when the page has drawn the last, so a slow one holds up nothing."""

import asyncio
import base64
import json
import time
from contextlib import suppress
from typing import Any, Literal

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from robot_app.console import requests, views
from robot_app.errors import UserError
from robot_app.live.session import Session
from robot_app.live.station import Station
from robot_app.messages import events
from robot_app.perception.force.view import WHOLE, crop
from robot_app.perception.frame import Frame
from robot_app.recording.pictures import jpeg

UPDATE_EVERY_S = 1 / 12
PAGE_LOST_AFTER_S = 3.0
JPEG_QUALITY = 70
FORCE_PICTURE_EVERY_S = 0.25
FORCE_PICTURE_PX = 160


class Presence:
    """Pauses a session that needs its operator when no page is there."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self.heard_t: dict[object, float] = {}

    async def watch(self) -> None:
        station, reported = self._station, False
        while True:
            now = time.monotonic()
            station.page_open = any(now - t < PAGE_LOST_AFTER_S for t in self.heard_t.values())
            needed = bool(station.session and station.session.monitor.mode in ("confirm", "wizard"))
            if (missing := needed and not station.page_open) != reported:
                reported = missing
                station.rig.inbox.put(
                    events.TroubleFound(now, "console") if missing else events.TroubleEnded(now, "console")
                )
            await asyncio.sleep(0.1)


class Feed:
    def __init__(self, socket: WebSocket, station: Station, presence: Presence) -> None:
        self._socket = socket
        self._station = station
        self._presence = presence
        self._ready = asyncio.Event()
        self._session: Session | Literal["untold"] | None = "untold"
        self._lines_sent = 0
        self._frame_sent: Frame | None = None
        self._force_picture_due_t = 0.0

    async def run(self) -> None:
        await self._socket.accept()
        sending = asyncio.create_task(self._keep_sending())
        try:
            async for text in self._socket.iter_text():
                self._presence.heard_t[self] = time.monotonic()
                try:
                    await self._carry_out(requests.REQUEST.validate_json(text))
                except ValidationError:
                    await self._send(
                        {"error": f"That was not understood. Text may have {requests.MAX_TEXT} characters."}
                    )
                except (UserError, OSError) as error:
                    await self._send({"error": str(error)})
        finally:
            self._presence.heard_t.pop(self, None)
            sending.cancel()

    async def _carry_out(self, request: requests.Request) -> None:
        match request:
            case requests.Ready():
                self._ready.set()
            case requests.Operate():
                requests.operate(self._station, request)
            case requests.PlayChild():
                requests.play_child(self._station, request)
            case requests.Start():
                await asyncio.to_thread(requests.start, self._station, request)

    async def _keep_sending(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while await self._ready.wait():
                self._ready.clear()
                update = await self._update()
                if (latest := self._station.rig.watcher.latest) and latest[0] is not self._frame_sent:
                    self._frame_sent = latest[0]
                    await self._socket.send_bytes(jpeg(latest[0].rgb, JPEG_QUALITY))
                await self._send(update)
                await asyncio.sleep(UPDATE_EVERY_S)

    async def _update(self) -> dict[str, Any]:
        station, session = self._station, self._station.session
        update: dict[str, Any] = {}
        if session is not self._session:
            self._session, self._lines_sent = session, 0
            update["setup"] = views.setup(station, session)
            if station.reception and not session:
                try:
                    update["study"] = await asyncio.to_thread(station.reception.describe)
                except UserError as error:
                    update["error"] = str(error)
        if session:
            update["lines"] = session.monitor.transcript[self._lines_sent :]
            self._lines_sent += len(update["lines"])
        force = station.rig.force and station.rig.force.latest
        if force and time.monotonic() >= self._force_picture_due_t:
            self._force_picture_due_t = time.monotonic() + FORCE_PICTURE_EVERY_S
            small = crop(force[0].rgb, WHOLE, FORCE_PICTURE_PX)
            update["force_picture"] = base64.b64encode(jpeg(small, JPEG_QUALITY)).decode()
        return update | {"state": views.state(station, session)}

    async def _send(self, message: dict[str, Any]) -> None:
        await self._socket.send_text(json.dumps(message, default=vars))
