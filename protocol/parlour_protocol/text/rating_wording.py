"""Ratings and leaderboards as text, for the text dialect and the full-screen client."""

from collections.abc import Sequence

from parlour_protocol.ratings import (
    PROVISIONAL_GAMES,
    PlayerRating,
    RatingChange,
    RecordAgainst,
    Standing,
)
from parlour_protocol.replies import Standings
from parlour_protocol.text.layout import clipped, columns
from parlour_protocol.wording import counted, printable

# More would not fit on a line.
_RATINGS_IN_A_COURSE = 11
_WIDEST_VERSION = 16


def change_sentence(whose: str, change: RatingChange) -> str:
    """`whose` is `Your`, or a name and `'s`."""
    step = change.after - change.before
    moved = f"{'rises' if step > 0 else 'falls'} by {abs(step)}, to" if step else "stays at"
    return f"{whose} rating {moved} {change.after}{' (provisional)' * change.provisional}."


def rating_lines(rating: PlayerRating | None, opponents: Sequence[RecordAgainst]) -> list[str]:
    """The part of a player's statistics in one game that comes from results."""
    lines = []
    if rating:
        lines += [
            f"Rating {rating.rating}{' (provisional)' * rating.provisional}, likely {rating.low}"
            f" to {rating.high}, after {counted(rating.games, 'rated game')}.",
            f"Lately: {' '.join(map(str, rating.course[-_RATINGS_IN_A_COURSE:]))}",
        ]
    for each in opponents:
        drawn = f", {each.drawn:,} drawn" if each.drawn else ""
        lines.append(f"Against {each.name}: {each.won:,} won{drawn}, {each.lost:,} lost.")
    return lines


def board_text(board: Standings) -> str:
    """A page as a table. The first also has the house's levels, and the reader's own line."""
    lines = list(board.players)
    if board.own and board.own not in lines:
        lines.append(board.own)
    rows = [(line.rating, _row(line)) for line in lines]
    if not lines or lines[0].place == 1:
        rows += [
            (rating, ("", level, f"{rating} ", "", "the house"))
            for level, rating in reversed(list(board.house.items()))
        ]
    rows.sort(key=lambda row: -row[0])
    heading = "", "", "rating ", "games", "likely"
    return columns([heading, *(row for _, row in rows)], align="><>><")


def provisional_note(boards: Sequence[Standings]) -> str:
    lines = (line for board in boards for line in (*board.players, board.own) if line)
    note = f"A rating with ? is provisional: it rests on fewer than {PROVISIONAL_GAMES} games."
    return note if any(line.provisional for line in lines) else ""


def _row(line: Standing) -> tuple[str, ...]:
    version = f" {clipped(printable(line.version), _WIDEST_VERSION)}" if line.version else ""
    rating = f"{line.rating}{'?' if line.provisional else ' '}"
    likely = f"{line.low} to {line.high}"
    return f"{line.place:,}", line.name + version, rating, f"{line.games:,}", likely
