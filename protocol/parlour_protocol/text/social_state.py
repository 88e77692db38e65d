"""What other people have sent to a text connection, and the offers that its user may take up."""

from parlour_protocol.names import name_key
from parlour_protocol.pushes import HouseOffer, Invited, Told
from parlour_protocol.registry import GameRegistry
from parlour_protocol.text.layout import wrapped
from parlour_protocol.text.paced_output import PacedOutput
from parlour_protocol.text.reader_context import Scene
from parlour_protocol.text.social_wording import (
    house_offer_sentence,
    invitation_sentence,
    told_sentence,
)

_INVITATIONS_KEPT = 20


class SocialState:
    def __init__(self, registry: GameRegistry, output: PacedOutput) -> None:
        self._registry = registry
        self._output = output
        self.invitations: dict[str, Invited] = {}
        """By the key of the sender's name, the latest last."""
        self.question: Invited | HouseOffer | None = None
        """What `yes` would answer."""
        self._knows_how_to_answer = False
        self._missed = ""

    def handle_push(self, push: Told | Invited | HouseOffer, table: str | None) -> None:
        """`table` is the one on the screen. There, a word such as `yes` may be a move."""
        show = self._output.show
        match push:
            case Told(player):
                self.show_talk(told_sentence(push, table))
                if push.table is None and not self._knows_how_to_answer:
                    self._knows_how_to_answer = True
                    show(f"To answer: tell {player} TEXT. To hear no more: ignore {player}")
            case Invited():
                self._keep(push)
                usual = self._registry[push.game].spec.info().options
                answer = f"join {push.table}" if table else f"accept, or join {push.table}"
                show(f"{invitation_sentence(push, usual)} To sit down: {answer}")
            case HouseOffer(game):
                self.question = push
                answer = f"fill {game}" if table else "yes"
                show(house_offer_sentence(push))
                show(f"To play it now with the house, type {answer}. Or go on waiting.")

    def _keep(self, invited: Invited) -> None:
        self.invitations.pop(name_key(invited.player), None)
        self.invitations[name_key(invited.player)] = self.question = invited
        if len(self.invitations) > _INVITATIONS_KEPT:
            del self.invitations[next(iter(self.invitations))]

    def seek_ended(self, game: str) -> None:
        if isinstance(self.question, HouseOffer) and self.question.game == game:
            self.question = None

    def show_talk(self, sentence: str) -> None:
        """Its further lines are indented, so that no player can pass one off as the server's."""
        scene = Scene((), (), self._output.settings)
        self._output.show(scene.paint("\n".join(wrapped(sentence, "    ")), "yellow"))

    def offer_a_stand_in(self, missed: str) -> None:
        """Once for each absence that holds up the game."""
        if missed and missed != self._missed:
            self._output.show(f"To let the house play for {missed} meanwhile: standin")
        self._missed = missed
