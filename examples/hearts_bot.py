"""Hearts: pass the dangerous cards, duck where you can, and unload when you cannot follow."""

from parlour import Card, HeartsPrompt, hearts


def rank_order(card: Card) -> int:
    return hearts.LOW_TO_HIGH.index(card[0])


def danger(card: Card) -> int:
    """Low spades are safe. The ace and king are dangerous, because they can take the queen."""
    if card[1] == "S":
        return {"QS": 30, "AS": 21, "KS": 20}.get(card, 0)
    return rank_order(card) + 2 * (card[1] == "H")


def decide(prompt: HeartsPrompt) -> str:
    view = prompt.view
    if view.phase == "pass":
        return max(prompt.legal, key=lambda action: sum(map(danger, action.split()[1:])))

    cards = [action.removeprefix("play ") for action in prompt.legal]
    if not view.trick:
        return f"play {min(cards, key=lambda card: max(rank_order(card), danger(card)))}"

    def takes_the_trick(card: Card) -> bool:
        return hearts.trick_winner([*view.trick, (prompt.seat, card)]) == prompt.seat

    if safe := [card for card in cards if not takes_the_trick(card)]:
        return f"play {max(safe, key=lambda card: (danger(card), rank_order(card)))}"
    # The last to play takes the trick anyway, and may as well spend a high card on it.
    choose = max if len(view.trick) == 3 else min
    return f"play {choose([card for card in cards if card != 'QS'] or cards, key=rank_order)}"
