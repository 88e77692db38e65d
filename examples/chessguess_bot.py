"""Chess guess: imagine layouts that fit, guess what they agree on, and query where they differ."""

from collections import Counter
from typing import cast

from parlour import ChessGuessPrompt, chessguess, imagine

LAYOUTS = 12


def decide(prompt: ChessGuessPrompt) -> str:
    details = (imagine(prompt, seed).detail() for seed in range(LAYOUTS))
    layouts = [cast(chessguess.ChessGuessDetail, detail).layout for detail in details]

    votes = Counter(f"guess {p} {square}" for layout in layouts for square, p in layout.items())
    guess = max(prompt.legal, key=votes.__getitem__)
    if votes[guess] == LAYOUTS:
        return guess

    counts = [chessguess.attack_counts(layout) for layout in layouts]

    def distinct_answers(query: str) -> int:
        return len({count[query.removeprefix("query ")] for count in counts})

    queries = [action for action in prompt.legal if action.startswith("query")]
    return max(
        (query for query in queries if distinct_answers(query) > 1),
        key=distinct_answers,
        default=guess,
    )
