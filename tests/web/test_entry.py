"""Each rule of entry refuses, and each limit."""

import asyncio
import json
import socket
from contextlib import ExitStack, closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from starlette.exceptions import HTTPException

from flipstakes._session.othello import Explorer
from flipstakes._session.othello.schema import GameOptions
from flipstakes.web import serve
from flipstakes.web.rooms import Lobby
from tests.web.served import Server

ROUTES = ["/", "/static/main.js", "/api/saves", "/api/study/any/events", "/nowhere"]


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert server.address == f"http://127.0.0.1:{server.port}/"


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.example", "a@localhost", ""])
def test_another_host_is_refused(server, host):
    assert {server.ask(route, Host=host).status for route in ROUTES} == {403}
    assert server.ask("/", Host=f"localhost:{server.port}").status == 200


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1"])
def test_another_origin_is_refused(server, origin):
    before = set(server.saves.rglob("*.json"))
    assert server.ask("/api/study", {}, Origin=origin).status == 403
    assert set(server.saves.rglob("*.json")) == before
    assert server.ask("/api/study", {}, Origin=server.address.rstrip("/")).status == 200


def test_another_site_may_only_link_to_the_page(server):
    assert server.ask("/", Sec_Fetch_Site="cross-site").status == 200
    assert server.ask("/api/saves", Sec_Fetch_Site="cross-site").status == 403


def test_every_answer_has_the_content_policy(server):
    for answer in [*map(server.ask, ROUTES), server.ask("/", Host="other.example")]:
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'; script-src 'self';" in policy
        assert "unsafe" not in policy
        assert answer.headers["X-Content-Type-Options"] == "nosniff"


def test_beyond_loopback_every_request_needs_the_token(saves):
    with Server(saves, "--host", "0.0.0.0") as server:
        query = urlsplit(server.address).query
        assert len(query.removeprefix("token=")) >= 20
        assert {server.ask(route).status for route in ROUTES} == {403}
        assert server.ask("/?token=guess").status == 403
        assert server.ask(f"/?{query}", Host="other.example").status == 403
        cookie = server.ask(f"/?{query}").headers["Set-Cookie"].partition(";")[0]
        assert server.ask("/api/saves", Cookie=cookie).status == 200
        assert "Set-Cookie" not in server.ask("/").headers
        server.stop()
        server.start()
        assert server.ask("/api/saves", Cookie=cookie).status == 403


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_address_of_ipv6_means_those_of_ipv4_too(saves):
    with Server(saves, "--host", "::") as server:
        assert server.ask(f"/?{urlsplit(server.address).query}").status == 200


def test_a_real_adapter_goes_before_a_virtual_one_and_all_are_named(monkeypatch):
    adapters = {
        "vboxnet0": "192.168.56.1",
        "lo": "127.0.0.1",
        "wlan0": "10.0.0.7",
        "eth0": "fd00::7",
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET6 if ":" in at else socket.AF_INET, address=at)]
        for name, at in adapters.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True))
    )
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    monkeypatch.setattr("gc.freeze", lambda: None)
    printed = []
    serve([], "0.0.0.0", 0, None, printed.extend, pytest.fail)
    assert [urlsplit(each).hostname for each in printed] == ["10.0.0.7", "192.168.56.1"]


def test_no_request_names_a_program_or_a_script(server, tmp_path):
    proof, script = tmp_path / "ran", tmp_path / "player.py"
    script.write_text(f"open({str(proof)!r}, 'w')\n")
    for player in [f"py={script}:choose", f"gtp='touch {proof}'", f"level=1 weights={script}"]:
        assert server.ask("/api/othello", {"black": player}).status == 422
        saved = json.loads(server.ask(server.begin("othello", moves="f5") + "/download").text)
        opened = server.ask("/api/upload", saved | {"white": player}).json
        assert opened["kind"] == "study"
        (server.saves / "othello" / "planted.json").write_text(
            json.dumps(saved | {"white": player})
        )
        assert server.ask("/api/othello/planted").status == 422
    assert not proof.exists()


def test_no_request_names_a_path(server, tmp_path):
    (game := tmp_path / "game.txt").write_text("f5d6")
    assert server.ask("/api/upload", str(game)).status == 422
    assert server.ask("/api/study", {"moves": str(game)}).status == 422
    name = server.begin("study", moves="f5").rpartition("/")[2]
    for path in [
        f"/api/study/..%2Fothello-studies%2F{name}",
        f"/api/study/..%5Cothello-studies%5C{name}",
        "/static/../routes.py",
        "/static/%2e%2e/routes.py",
        "/shared/../page.html",
    ]:
        assert server.ask(path).status == 404


@pytest.mark.parametrize(("path", "limit"), [("/api/study", 64 << 10), ("/api/upload", 32 << 20)])
def test_a_large_body_is_refused_before_it_is_sent(server, path, limit):
    with closing(server.connect()) as connection:
        connection.request("POST", path, headers={"Content-Length": str(limit + 1)})
        response = connection.getresponse()
        assert (response.status, f"{limit:,}" in response.read().decode()) == (413, True)


def test_a_large_body_of_no_stated_length_is_refused(server):
    assert server.ask("/api/study", iter([b" " * 65_537])).status == 413


def test_the_games_in_play_are_limited():
    async def fill(lobby):
        def begin():
            return lobby.add("othello", lobby.openers["othello"].begin(GameOptions())).name

        names = [begin() for _ in range(17)]  # the unwatched make way
        with ExitStack() as tabs:
            for name in names[:16]:
                tabs.enter_context(lobby.room("othello", name).watched())
            for one_more in (begin, lambda: lobby.room("othello", names[16])):
                with pytest.raises(HTTPException, match="429: 16 games are open"):
                    one_more()
        assert lobby.room("othello", names[16]).session.file.path.stem == names[16]
        lobby.shut()

    asyncio.run(fill(Lobby(Explorer())))


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("othello", {"black": 11}),
        ("othello", {"white": True}),
        ("othello", {"moves": ["f5"]}),
        ("study", {"start": "X"}),
        ("study", {"example": -1}),
        ("study", b"[" * 50_000),
        ("study", b'{"moves": "\\ud800"}'),
        ("study", b"\xff"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_options_are_refused(server, kind, options):
    assert server.ask(f"/api/{kind}", options).status == 422


@pytest.mark.parametrize("kind", ["othello", "study"])
def test_a_bad_command_changes_nothing(server, kind):
    path = server.begin(kind, moves="f5")
    before = server.ask(f"{path}/download").text
    for command in ([], ["play", "a1"], ["play", 3], ["go", 10**30], ["close"], [[]], {}):
        assert server.ask(path, command).status == 422
    assert server.ask(f"{path}/download").text == before


def test_a_port_in_use_says_so(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = cli("web", "--no-open", "--port", port)
    assert (done.status, done.out) == (1, "")
    assert f"port {port} is in use" in done.err
