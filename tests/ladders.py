"""Drives a lobby's ladder as the server's tasks do, but with the fit in this process."""

from parlour.ladder_fit.ratings import rate
from tests.lobbies import Parlour


class Ladder(Parlour):
    def restart(self):
        super().restart()
        self.lobby.ladder_matchmaker._random.seed(1)

    def bot(self, name, *games, address=None, **offer):
        bot = self.connect(address, name=name)
        bot.ok("offer", games=games or ["cribbage"], ladder=True, **offer)
        return bot

    def start(self):
        """Tries to start a match, and returns the details of its tables."""
        before = set(self.lobby.tables.live)
        self.in_background(self.lobby.ladder_matchmaker.end_endless_games)
        self.in_background(self.lobby.ladder_matchmaker.start_match)
        return [table.details for id, table in self.lobby.tables.live.items() if id not in before]

    def lose(self, bot, times=1):
        for _ in range(times):
            [table] = self.start()
            bot.ok("resign", table=table.id)

    def fit(self):
        standings, totals_of = self.lobby.ladder_standings, self.store.entrants.totals_of
        for wanted in standings.wanted_fits():
            totals = [row for entrant in wanted.job.entrants for row in totals_of(entrant)]
            ratings = rate(wanted.job, totals) if wanted.entrants else []
            self.in_background(lambda: standings.save(wanted, ratings))  # noqa: B023

    def board(self, game="cribbage"):
        """After a fit, each line by its name and any version."""
        self.fit()
        lines = self.connect().ok("leaderboard", game=game, bots=True)["players"]
        return {f"{line['name']} {line.get('version', '')}".strip(): line for line in lines}

    def games(self, game="cribbage"):
        return {name: line["games"] for name, line in self.board(game).items()}
