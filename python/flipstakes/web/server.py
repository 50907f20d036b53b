"""Opens the port, and runs the application on it until Ctrl-C."""

import asyncio
import errno
import gc
import ipaddress
import re
import secrets
import socket
from collections.abc import Awaitable, Callable, Collection, Generator, Iterable
from contextlib import contextmanager
from functools import partial
from urllib.parse import urlsplit

import uvicorn
from starlette.routing import BaseRoute
from starlette.types import ASGIApp

from flipstakes._session.othello import Explorer
from flipstakes._support.wording import Language
from flipstakes.othello import Game
from flipstakes.web.answers import app_of
from flipstakes.web.entry import Entry
from flipstakes.web.longshot import table_routes
from flipstakes.web.phones import Door, Phones
from flipstakes.web.rooms import Lobby
from flipstakes.web.routes import game_routes, page_routes

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_VIRTUAL_ADAPTER = re.compile(r"docker|br-|veth|virbr|vmnet|vboxnet|bridge|vmware|virtualbox", re.I)
_MOST_CONNECTIONS = 200
_SECONDS_TO_END = 2


def serve(
    games: Iterable[Game],
    host: str,
    port: int,
    language: Language | None,
    on_ready: Callable[[list[str]], None],
    on_unsaved: Callable[[str], None],
) -> None:
    """`games` are the explorer's. `on_ready` gets the addresses to open, likeliest first.

    At the end, `on_unsaved` gets each line about the games that could not be saved.
    """
    with _listen(host, port) as listener:
        lobby, doors = Lobby(Explorer(games)), list[asyncio.Task[None]]()

        def open_door(routes: list[BaseRoute]) -> Door:
            """For phones, which a server on loopback alone could not reach."""
            wide = "0.0.0.0" if _address(listener).is_loopback else host
            try:
                door = _listen(wide, (listener.getsockname()[1] + 1) % 65536)
            except OSError:
                door = _listen(wide, 0)
            config, addresses = _guarded(
                app_of([*page_routes(), *routes], lobby, language), door, host
            )
            server = _SecondServer(config)
            doors.append(asyncio.create_task(server.serve([door])))
            is_on_network = not _is_local(urlsplit(addresses[0]).hostname or "")
            return Door(addresses, is_on_network, partial(setattr, server, "should_exit", True))

        async def end() -> None:
            for line in "\n".join(lobby.shut()).splitlines():
                on_unsaved(line)
            phones.shut()
            await asyncio.gather(*doors)

        phones = Phones(open_door)
        routes = [*page_routes(), *table_routes(), *phones.table_routes(), *game_routes()]
        config, addresses = _guarded(app_of(routes, lobby, language), listener, host)
        gc.freeze()  # so that collecting a closed game never walks through the explorer's games
        on_ready(addresses)
        _Server(config, end).run([listener])


def _guarded(app: ASGIApp, listener: socket.socket, host: str) -> tuple[uvicorn.Config, list[str]]:
    """The application behind the checks of entry, and the addresses that pass them."""
    address, port = _address(listener), listener.getsockname()[1]
    own = _own_addresses(_families(listener)) if address.is_unspecified else [str(address)]
    names, token = [*_LOOPBACK_NAMES, *own, host], None
    if not address.is_loopback:
        names += [socket.gethostname(), f"{socket.gethostname()}.local"]
        token = secrets.token_urlsafe(16)
    config = uvicorn.Config(
        Entry(app, names, token, port),
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=_SECONDS_TO_END,
    )
    shown = [own[0], *(each for each in own[1:] if not _is_local(each))]
    hosts = [f"[{each}]" if ":" in each else each for each in shown]
    query = f"?token={token}" if token else ""
    return config, [f"http://{each}:{port}/{query}" for each in hosts]


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, end: Callable[[], Awaitable[None]]) -> None:
        super().__init__(config)
        self._end = end

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for every response to end, and a stream ends only with its room."""
        await self._end()
        await super().shutdown(sockets)


class _SecondServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Generator[None, None, None]:
        """Ctrl-C is for the first server, which then stops this one."""
        yield


def _address(listener: socket.socket) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    return ipaddress.ip_address(listener.getsockname()[0])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        is_dual = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=is_dual)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise OSError(
                f"port {port} is in use; quit what is using it, or choose another with --port"
            ) from None
        if error.errno == errno.EACCES:
            raise OSError(f"port {port} is not allowed; choose another with --port") from None
        raise ValueError(f"--host: {host!r} is not an address of this machine") from None
    except (TypeError, UnicodeError):
        raise ValueError(f"--host: {host!r} is not an address") from None
    # Connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _families(listener: socket.socket) -> list[socket.AddressFamily]:
    if listener.family == socket.AF_INET6 and not listener.getsockopt(
        socket.IPPROTO_IPV6, socket.IPV6_V6ONLY
    ):
        return [socket.AF_INET, socket.AF_INET6]
    return [listener.family]


def _own_addresses(families: Collection[socket.AddressFamily]) -> list[str]:
    """This machine's addresses. The first is the likeliest to be on the home network."""
    import psutil

    states = psutil.net_if_stats()
    adapters = {
        each.address.partition("%")[0]: name
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family in families and name in states and states[name].isup
    }

    def rank(text: str) -> tuple[bool, ...]:
        is_virtual = bool(_VIRTUAL_ADAPTER.match(adapters[text]))
        return _is_local(text), ":" in text, is_virtual, not text.startswith("192.168.")

    return sorted(adapters, key=rank) or ["127.0.0.1" if socket.AF_INET in families else "::1"]


def _is_local(text: str) -> bool:
    return (address := ipaddress.ip_address(text)).is_loopback or address.is_link_local
