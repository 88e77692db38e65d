import pytest

from parlour_clients.line_editor import LineEditor

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("hint\rlook\n", ["hint", "look"]),
        ("hinx\x7ft\n", ["hint"]),
        (f"hnt{LEFT}{LEFT}i{RIGHT}{RIGHT}{RIGHT}!\n", ["hint!"]),
        ("int\x01h\x05!\n", ["hint!"]),
        ("xin\x1bOH\x1b[3~h\x1b[Ft\n", ["hint"]),
        ("say no way \x17\x17yes\n", ["say yes"]),
        ("oops\x15hints\x02\x0b\n", ["hint"]),
        ("hi\x1b[15~\tnt\n", ["hint"]),
        (f"a\nb\nb\n\n{UP}{UP}{UP}\n", ["a", "b", "b", "", "a"]),
        (f"a\nhalf{UP}{DOWN}{DOWN}\n", ["a", "half"]),
        (f"a\nlogin Ann secret\n{UP}\n", ["a", "login Ann secret", "a"]),
        ("x\x04\x7f\x04", ["quit"]),
    ],
)
def test_keys_give_the_same_lines_together_or_one_byte_at_a_time(keys, lines):
    editor = LineEditor()
    assert LineEditor().feed(keys) == lines
    assert [line for key in keys for line in editor.feed(key)] == lines


def render(keys, width=80):
    editor = LineEditor()
    editor.feed(keys)
    return editor.render("> ", width).removeprefix("\r\x1b[K")


def test_the_cursor_is_placed_by_columns():
    assert render(f"say 日本{LEFT}") == "> say 日本\b\b"


def test_a_long_line_scrolls_to_keep_the_cursor_in_sight():
    assert render("abcdefghij", width=6) == "fghij"
    assert render("abcdefghij\x01", width=6) == "> abc\b\b\b"


def test_a_password_is_shown_as_stars():
    assert render("Login Ann a secret") == "> Login Ann ********"
