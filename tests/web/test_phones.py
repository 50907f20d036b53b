"""The port for phones: shut until the table opens it, and then only for one's own seat."""

import copy
from urllib.parse import urlsplit

import psutil
import pytest
import segno

PEOPLE = [{"name": name, "bot": None} for name in ("Ann", "Bob", "Cy")]
SEAT = "/api/seat/mine"


class Phone:
    """It has scanned the code, and keeps its cookies."""

    def __init__(self, server, address):
        self._door, self._cookies = copy.copy(server), []
        self._door.port = urlsplit(address).port
        for path in (f"/?{urlsplit(address).query}", SEAT):
            self._cookies.append(self.ask(path).headers["Set-Cookie"].partition(";")[0])

    def ask(self, path, body=None):
        return self._door.ask(path, body, Cookie="; ".join(self._cookies))

    def act(self, *command):
        return self.ask(SEAT, list(command))

    def play(self, step):
        return self.act("play", step, self.state["stamp"])

    @property
    def state(self):
        return self.ask(SEAT).json


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {each.laddr.ip for each in sockets if each.status == "LISTEN"}


def invite(server, path):
    return server.ask(f"{path}/phones", b"").json["links"][0]["address"]


def history(server, path):
    return server.ask(f"{path}/download").json["history"]


@pytest.fixture
def seated(server):
    """A real table, with phones in its first two seats."""
    path = server.begin("longshot", seats=PEOPLE, table=True)
    ann, bob = (Phone(server, invite(server, path)) for _ in range(2))
    assert (ann.act("claim", 0).status, bob.act("claim", 1).status) == (200, 200)
    yield path, ann, bob
    server.ask(f"{path}/no-phones", b"")


def test_the_network_gets_in_only_from_an_invitation_until_its_end(server):
    path = server.begin("longshot", seats=PEOPLE, table=False)
    assert (listening(server), server.ask(path).json["held"]) == ({"127.0.0.1"}, None)
    assert server.ask(f"{path}/phones", b"", Origin="http://other.example").status == 403
    assert server.ask(f"{path}/phones").status == 405
    assert listening(server) == {"127.0.0.1"}
    link = server.ask(f"{path}/phones", b"").json["links"][0]
    assert listening(server) == {"127.0.0.1", "0.0.0.0"}
    assert [list(map(int, row)) for row in link["code"]] == [
        list(row) for row in segno.make_qr(link["address"]).matrix
    ]
    server.ask(f"{path}/no-phones", b"")
    while listening(server) != {"127.0.0.1"}:
        assert server.ask(path).json["held"] is None
    assert urlsplit(invite(server, path)).query != urlsplit(link["address"]).query
    server.ask(f"{path}/no-phones", b"")


def test_the_code_leads_to_a_seat_and_nowhere_else(server, seated):
    path, ann, _ = seated
    assert ann._door.ask(SEAT).status == ann._door.ask("/?token=guess").status == 403
    for other in ("/api/saves", path, f"{path}/download", f"{SEAT}/download", "/api/longshot"):
        assert ann.ask(other).status == 403, other
    for other in ("/api/upload", "/api/study", path, f"{path}/no-phones"):
        assert ann.ask(other, {}).status == 403, other
    assert (ann.act("release", 1).status, ann.act("pause").status) == (422, 422)


def test_a_phone_plays_and_undoes_only_for_its_seat(server, seated):
    path, ann, bob = seated
    assert "turn of Ann" in bob.play("roll 3 move 2").text
    ann.play("roll 3 move 2")
    assert (bob.state["menus"], bob.state["canAdvise"], bob.act("advise").status) == (
        [],
        False,
        422,
    )
    assert ann.play("helmet 3").json["canUndo"]
    assert "turn of Bob" in ann.play("helmet 3").text  # the second tap, with the newest stamp
    assert "only its own" in bob.act("undo").text
    assert ann.act("undo").json["canRedo"]
    assert (bob.act("redo").status, ann.act("redo").status) == (422, 200)
    bob.play("bet 1 on 3")
    assert "only its own" in ann.act("undo").text
    assert history(server, path) == ["roll 3 move 2", "helmet 3", "bet 1 on 3"]


def test_a_phone_corrects_only_its_own_sheet(server, seated):
    path, ann, bob = seated
    assert bob.act("correct", [["setheld", 1, "horses", 3, True]]).status == 200
    for edit in (["setcash", 1, 0], ["setheld", 0, "horses", 3, True], ["setspace", 1, 5]):
        assert "only its own sheet" in ann.act("correct", [edit]).text
    assert ann.act("undo").status == 422
    assert len(history(server, path)) == 1


def test_a_held_seat_is_refused_until_the_table_frees_it(server, seated):
    path, ann, _ = seated
    spare = Phone(server, invite(server, path))
    assert "no seat" in spare.play("roll 1 move 1").text
    assert "Another phone has the seat of Ann" in spare.act("claim", 0).text
    assert {spare.act("claim", seat).status for seat in (-1, 3, 10**30, "0")} == {422}
    assert server.ask(path, ["release", 0]).json["held"] == [1]
    assert spare.act("claim", 0).json["guest"] == {"seat": 0}
    assert (ann.play("roll 1 move 1").status, spare.play("roll 1 move 1").status) == (422, 200)
    assert server.ask(path, ["play", "helmet 1", spare.state["stamp"]]).status == 200


def test_phones_follow_their_players_to_the_next_game(server, seated):
    path, ann, bob = seated
    seats = [{"name": "Ann", "bot": "steady"}, PEOPLE[2], PEOPLE[1]]
    invite(server, server.begin("longshot", seats=seats, table=False))
    assert (ann.state["guest"], bob.state["guest"]) == ({"seat": None}, {"seat": 2})
    assert "person's seat" in ann.act("claim", 0).text
    assert server.ask(path).json["held"] is None
