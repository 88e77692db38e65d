"""Seeks, invitations and messages as the lobby shows them: their pushes, and their rows."""

import math
import time
from collections import deque
from collections.abc import Sequence
from functools import partial

from parlour_clients.screen.client import Client
from parlour_clients.screen.menu import Row
from parlour_clients.screen.table_page import TablePage, go_to_table
from parlour_protocol.pushes import HouseOffer, Invited, Push, Seated, Told
from parlour_protocol.replies import Error, SeekInfo, Seeking, SeekList
from parlour_protocol.requests import FillSeek, Join, Seek, Seeks, Unseek
from parlour_protocol.text.social_wording import (
    Queue,
    house_offer_sentence,
    invitation_sentence,
    queues,
    told_sentence,
)

# The server does not announce seeks, so they are polled.
SECONDS_BETWEEN_POLLS = 2
_MESSAGES_KEPT = 200
_INVITATIONS_KEPT = 3


class Social:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.messages = deque[str](maxlen=_MESSAGES_KEPT)
        self._invitations = deque[Invited](maxlen=_INVITATIONS_KEPT)
        self._seeks: Sequence[SeekInfo] = ()
        self._own: dict[str, Seek] = {}
        """By game. They are sent again after a reconnection."""
        self._house_offers: set[str] = set()
        self._next_poll = 0.0

    def poll(self) -> float:
        """Returns when to call it again."""
        if time.monotonic() >= self._next_poll:
            self._next_poll = time.monotonic() + SECONDS_BETWEEN_POLLS
            self._client.send(Seeks(), self._on_seeks, self._on_seeks_refused)
        return self._next_poll

    def _on_seeks(self, reply: SeekList) -> None:
        self._seeks = reply.seeks
        own = {seek.game for seek in reply.seeks if seek.player == self._client.name}
        for game in self._own.keys() - own:
            self._seek_ended(game)

    def _on_seeks_refused(self, error: Error) -> None:
        if error.code == "unknown_type":
            self._next_poll = math.inf

    def seek(self, request: Seek) -> None:
        def waiting(reply: Seeking) -> None:
            self._next_poll = 0
            if reply.table is None:
                self._own[request.game] = request
                self._client.show_notice("Looking for opponents. Play something else meanwhile.")

        self._client.send(request, waiting)

    def seek_again(self) -> None:
        for game in list(self._own):
            self.seek(self._own.pop(game))

    def _seek_ended(self, game: str) -> None:
        self._own.pop(game, None)
        self._house_offers.discard(game)
        self._next_poll = 0

    def handle_push(self, push: Push) -> bool:
        client, page = self._client, self._table_page()
        match push:
            case Told(table=table):
                self.messages.append(told_sentence(push, None))
                if page and table == page.table_state.table:
                    page.add_message(told_sentence(push, table), "blue")
                else:
                    self._announce(told_sentence(push, None))
            case Invited() if push.game in client.games:
                self._forget_invitation(push.table)
                self._invitations.appendleft(push)
                self._announce(f"{self._describe(push)} To accept, press A on the first page.")
            case HouseOffer(game):
                self._house_offers.add(game)
                answer = "To play now with the house, press Y on the first page."
                self._announce(f"{house_offer_sentence(push)} {answer}")
            case Seated(sought=True):
                self._on_found(push, page)
            case _:
                return False
        return True

    def _on_found(self, seated: Seated, page: TablePage | None) -> None:
        """The player is taken to the table, unless they are in a game or are typing."""
        client = self._client
        self._seek_ended(seated.game)
        client.bell_due = client.settings.bell
        is_playing = page and page.table_state.mine and page.table_state.running
        if not (is_playing or client.pages[-1].takes_text):
            go_to_table(client, seated.table, seated.game)
            client.pages[-1].handle_push(seated)
            return
        client.track_other_table(seated)
        state = client.table_states[seated.table]
        self._announce(
            f"Your game of {seated.game}, {state.summary()}, is ready on the first page."
        )
        if request := state.step_away(away=True):
            client.send(request, on_error=lambda _: None)

    def _table_page(self) -> TablePage | None:
        return next((page for page in self._client.pages if isinstance(page, TablePage)), None)

    def _announce(self, news: str) -> None:
        """A notice goes with the next key, so at a table it is kept among the messages too."""
        self._client.show_notice(news)
        if page := self._table_page():
            page.add_message(news, "gold")

    def rows(self, most_queues: int) -> list[Row[object]]:
        """The invitations, and then those who are waiting for a game."""
        rows: list[Row[object]] = []
        for invited in self._invitations:
            accept = partial(self._accept, invited)
            rows.append(Row("Accept", self._describe(invited), accept, key="" if rows else "A"))
        for queue in queues(self._seeks, self._client.name)[:most_queues]:
            rows += self._queue_rows(queue)
        return rows

    def _queue_rows(self, queue: Queue) -> list[Row[object]]:
        client, game = self._client, queue.seek.game
        about = f"{client.title_of(game)}{f', {queue.terms}' * bool(queue.terms)}: {queue.names}"
        if not queue.is_own:
            return [Row("Waiting", about, partial(self.seek, queue.seek), note="Enter joins them.")]
        stop = partial(client.send, Unseek(game), lambda _: self._seek_ended(game))
        rows = [Row[object]("Seeking", about, stop, note="Enter stops looking.")]
        if game in self._house_offers:
            about = f"{client.title_of(game)}, with the house in the empty seats"
            rows.insert(0, Row("Play now", about, partial(client.send, FillSeek(game)), key="Y"))
        return rows

    def _describe(self, invited: Invited) -> str:
        return invitation_sentence(invited, self._client.games[invited.game].options)

    def _accept(self, invited: Invited) -> None:
        client = self._client
        self._forget_invitation(invited.table)
        client.send(Join(invited.table), lambda _: go_to_table(client, invited.table, invited.game))

    def _forget_invitation(self, table: str) -> None:
        for invited in [each for each in self._invitations if each.table == table]:
            self._invitations.remove(invited)
