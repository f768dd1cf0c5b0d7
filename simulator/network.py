"""The network between client and robot: a TCP relay that can be slow, silent or broken.

Faults act on bytes, below qi, so a client meets them as it would on a real link. A small reply
waits behind a picture on the same connection, for one, but not behind a picture on another.
"""

import asyncio
import os
import time
from contextlib import suppress
from dataclasses import dataclass

from robot_app.errors import UserError
from simulator.options import Link
from simulator.tasks import Tasks

LOOPBACK = "127.0.0.1"
_AIR_SLICE_S = 0.005  # Connections take turns on a slow link, each for this long.
_READ_BYTES = 1 << 20


@dataclass(frozen=True)
class Quality:
    bandwidth_mbit_s: float | None = None
    latency_ms: float = 0.0
    """One way."""


# A V5 on Wi-Fi delivers a 320x240 YUV422 picture in about 122 ms.
QUALITIES = {Link.ETHERNET: Quality(), Link.WIFI: Quality(bandwidth_mbit_s=10.8, latency_ms=3.0)}

_Packets = asyncio.Queue[tuple[float, bytes]]


class Network:
    def __init__(self, port: int, robot_port: int, link: Link) -> None:
        self.port = port
        self.robot_port = robot_port
        self.usual_quality = QUALITIES[link]
        self.quality = self.usual_quality
        self.connects_to_refuse = 0
        self.flowing = asyncio.Event()
        """While it is clear, connections stay open and nothing crosses them."""
        self.flowing.set()
        self._air_free_at_s = 0.0
        self._listener: asyncio.Server | None = None
        self._connections = Tasks()

    async def open(self) -> None:
        try:
            self._listener = await asyncio.start_server(self._accept, LOOPBACK, self.port)
        except OSError as error:
            cause = f"Cannot listen on port {self.port}: {os.strerror(error.errno or 0)}."
            raise UserError(cause, "Stop what is using it, or choose another with --port.") from error
        self.port = self._listener.sockets[0].getsockname()[1]

    def close(self) -> None:
        """Breaks every connection, and refuses new ones until `open`."""
        if self._listener is not None:
            self._listener.close()
        self._connections.cancel()

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self.connects_to_refuse:
            self.connects_to_refuse -= 1
            writer.close()
        else:
            self._connections.start(self._relay(reader, writer))

    async def _relay(self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        writers = [to_client]
        work = Tasks()
        try:
            from_robot, to_robot = await asyncio.open_connection(LOOPBACK, self.robot_port, limit=_READ_BYTES)
            writers.append(to_robot)
            deliveries = []
            for reader, writer in (from_client, to_robot), (from_robot, to_client):
                packets = _Packets(maxsize=256)
                work.start(self._collect(reader, packets))
                deliveries.append(work.start(self._deliver(packets, writer)))
            await asyncio.wait(deliveries, return_when=asyncio.FIRST_COMPLETED)
        finally:
            work.cancel()
            for writer in writers:
                writer.transport.abort()

    async def _collect(self, reader: asyncio.StreamReader, packets: _Packets) -> None:
        with suppress(ConnectionError):
            while data := await reader.read(_READ_BYTES):
                await packets.put((time.monotonic() + self.quality.latency_ms / 1000, data))
        await packets.put((0.0, b""))

    async def _deliver(self, packets: _Packets, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while True:
                due_s, data = await packets.get()
                if (delay_s := due_s - time.monotonic()) > 0:
                    await asyncio.sleep(delay_s)
                await self.flowing.wait()
                if not data:
                    return
                while data:
                    size = await self._take_air_time(len(data))
                    await self.flowing.wait()
                    writer.write(data[:size])
                    await writer.drain()
                    data = data[size:]

    async def _take_air_time(self, wanted_bytes: int) -> int:
        """Waits while the next slice crosses the link that all connections share, and returns its size."""
        if self.quality.bandwidth_mbit_s is None:
            return wanted_bytes
        bytes_per_s = self.quality.bandwidth_mbit_s * 1e6 / 8
        size = min(wanted_bytes, max(1, round(bytes_per_s * _AIR_SLICE_S)))
        now_s = time.monotonic()
        # Starting slightly in the past makes up for sleeps that ran long.
        self._air_free_at_s = max(self._air_free_at_s, now_s - _AIR_SLICE_S) + size / bytes_per_s
        await asyncio.sleep(self._air_free_at_s - now_s)
        return size
