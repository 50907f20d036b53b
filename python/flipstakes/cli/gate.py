"""The conditions under which a match fails a CI job."""

from dataclasses import dataclass

from flipstakes import arena
from flipstakes._support.arguments import whole_number
from flipstakes._support.text import counted


@dataclass(frozen=True)
class Gate:
    require: str | None
    max_forfeits: int | None

    def check_options(self, has_sprt: bool) -> None:
        if self.require and not has_sprt:
            raise ValueError("--require needs a test, such as --sprt 0,10")
        if self.max_forfeits is not None:
            whole_number("--max-forfeits", self.max_forfeits, 0, 10**9)

    def judge(self, standings: arena.Standings) -> None:
        """Raises `RuntimeError`, and so gives status 1, unless the match meets them all."""
        failures = []
        if self.require and standings.sprt and (result := standings.sprt.result) != self.require:
            found = "was inconclusive" if result == "inconclusive" else f"accepted {result}"
            failures.append(f"{self.require} was required, but the test {found}")
        allowed = 0 if self.require and self.max_forfeits is None else self.max_forfeits
        forfeits = sum(sum(player.faults.values()) for player in standings.players)
        if allowed is not None and forfeits > allowed:
            failures.append(f"the match had {counted(forfeits, 'forfeit')}, and allows {allowed}")
        if failures:
            raise RuntimeError("; ".join(failures))
