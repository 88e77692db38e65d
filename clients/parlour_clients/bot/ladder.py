"""A bot's side of the ladder: its offer, and what its author is told."""

from attrs import evolve

from parlour_clients.bot.error_reports import print_notice
from parlour_clients.connection import Connection
from parlour_protocol.errors import Refusal
from parlour_protocol.pushes import LadderStanding
from parlour_protocol.ratings import Standing
from parlour_protocol.requests import Leaderboard, Offer
from parlour_protocol.wording import counted, printable

_MOST_GAMES_BETWEEN_REPORTS = 200


class LadderEntry:
    def __init__(self, offer: Offer) -> None:
        self.offer = offer
        self._next_report: dict[str, int] = {}

    async def check_server(self, connection: Connection) -> None:
        """An older server would accept the offer, and never seat the bot."""
        try:
            for game in self.offer.games[:1]:
                await connection.request(Leaderboard(game, bots=True, count=1))
        except Refusal as refusal:
            if refusal.code == "unknown_type":
                raise Refusal("not_allowed", "This server has no ladder.") from None
            raise

    def leave(self, game: str, connection: Connection) -> None:
        """For a game that the bot cannot play. Most bots know one, and offer all by default."""
        games = [each for each in self.offer.games if each != game]
        if games and game in self.offer.games:
            print_notice(f"The bot failed at every choice in {game}, so it leaves that ladder.")
            self.offer = evolve(self.offer, games=games)
            connection.send(self.offer)

    def report(self, push: LadderStanding) -> None:
        """A rating moves less as its games add up, so it is printed each time that they double."""
        own = push.own
        if own.games < self._next_report.get(push.game, 0) or push.game not in self.offer.games:
            return
        self._next_report[push.game] = own.games + min(own.games, _MOST_GAMES_BETWEEN_REPORTS)
        rating = f"{own.rating} ({own.low} to {own.high}) after {counted(own.games, 'game')}"
        others = ", ".join(f"{_name(other, own)} {other.rating}" for other in push.others)
        line = f"{push.game}: {rating}, place {own.place} of {push.lines}."
        print_notice(printable(f"{line} Compare {others}." if others else line))


def _name(other: Standing, own: Standing) -> str:
    return "your last version" if other.name == own.name else other.name
