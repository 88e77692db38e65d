"""Names that deceive, and text in another normal form."""

import unicodedata

import pytest

from parlour_engine import name_rules
from parlour_engine.store.skeletons import Skeletons

CYRILLIC_ANN = "\N{CYRILLIC CAPITAL LETTER A}nn"
PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"


def apart(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.parametrize(
    "name",
    [
        *(f"expert{invisible}" for invisible in "\u034f\ufe0f\u3164\u200d\u180b"),
        *("\u0435xpert", "BEG\u0406NNER", "tyr0", "rne", "gu\u0435st-7"),
    ],
)
def test_a_name_that_looks_reserved_is_taken(parlour, name):
    assert parlour.connect().refused("login", name=name) == "name_taken"
    assert parlour.connect().refused("login", name=name, password="x") == "name_taken"


@pytest.mark.parametrize("name", ["\u3164", "a\u034fb", "a\ufe0f", "a\u200cb", "\u200d", "\u0301"])
def test_a_name_with_something_invisible_is_refused(parlour, name):
    assert parlour.connect().refused("login", name=name) == "bad_request"


@pytest.mark.parametrize(
    ("held", "alike"),
    [
        ("Ann", CYRILLIC_ANN),
        (CYRILLIC_ANN, "ANN"),
        ("Bill", "BiII"),
        ("Ian", "\u0456an"),
        ("cat", "\u03f2at"),
        ("\u0639\u0644\u064a", "\u0639\u0644\u06cc"),
        ("\u529b", "\u30ab"),
    ],
)
def test_a_name_that_looks_like_a_held_one_is_taken(parlour, held, alike):
    parlour.connect(name=held, password="x").hang_up()
    refusal = parlour.connect().ask("login", name=alike, password="x")
    assert (refusal["code"], f"looks like {held}" in refusal["message"]) == ("name_taken", True)


def test_real_names_that_differ_can_all_be_held(parlour):
    names = [
        "Zoe",
        "Zoë",
        "Ali",
        "Alí",
        "Иван",
        "Ivan",
        "Маша",
        "Миша",
        "名前",
        "김민준",
        "नमस्ते",
        "क्\u200dष",
        "Ayşe",
        "bot1",
        "bot2",
    ]
    for name in (*names, PERSIAN):
        assert parlour.connect().ok("login", name=name)["name"] == name


def test_the_last_holder_of_a_look_alike_comes_back_as_a_guest(parlour):
    impostor = parlour.connect()
    token = impostor.ok("login", name=CYRILLIC_ANN)["token"]
    impostor.hang_up()
    parlour.connect(name="Ann")
    assert parlour.connect().ok("login", token=token)["name"].startswith("guest-")


def test_a_name_that_was_given_up_no_longer_holds_its_look_alikes(parlour):
    parlour.connect(name="Ann", password="x").ok("login", name="Bea")
    parlour.connect(name=CYRILLIC_ANN)


def store_as_an_older_release(parlour, names):
    """Players with these names, the password x, and no skeletons."""
    for number in range(len(names)):
        parlour.connect(name=f"p{number}", password="x")
    write = parlour.store._database.write
    for number, name in enumerate(names):
        rename = "UPDATE players SET name = ?, name_key = ? WHERE name = ?"
        write(rename, name, name_rules.name_key(name), f"p{number}")
    write("DELETE FROM skeletons")
    write("UPDATE skeleton_progress SET rules = '', player = 0")
    parlour.store.commit()


def test_stored_names_keep_working_though_they_could_not_be_taken_now(parlour):
    names = ["Ann", CYRILLIC_ANN, "\u0435xpert", "\u3164"]
    store_as_an_older_release(parlour, names)
    parlour.restart()
    for name in names:
        owner = parlour.connect(name=name, password="x")
        token = owner.ok("login", name=name, password="new")["token"]
        assert parlour.connect().ok("login", token=token)["name"] == name
    assert parlour.connect().refused("login", name="\u0391nn") == "name_taken"


def test_stored_names_are_indexed_after_the_start_a_few_at_a_time(parlour, monkeypatch):
    store_as_an_older_release(parlour, [f"Ann{number}" for number in range(150)])
    saved, save = [], Skeletons.save
    monkeypatch.setattr(Skeletons, "save", lambda *given: saved.append(save(*given)))
    parlour.restart(tick=False)
    assert not saved
    parlour.deliver(parlour.lobby.tick(parlour.now))
    assert len(saved) == 100
    parlour.restart()
    parlour.restart()
    assert len(saved) == 153
    assert parlour.connect().refused("login", name=f"{CYRILLIC_ANN}149") == "name_taken"


def test_skeletons_are_made_again_when_the_rules_change(parlour, monkeypatch):
    parlour.connect(name="Ann", password="x")
    monkeypatch.setitem(name_rules._PROTOTYPES, ord("n"), "h")
    monkeypatch.setattr(name_rules, "VERSION", "next")
    parlour.restart()
    assert parlour.connect().refused("login", name="Ahh") == "name_taken"


def test_text_is_the_same_in_either_normal_form(parlour):
    word, talk = "한" * 10 + "é" * 10, "é" * 400
    ann = parlour.connect(name=word, password=word)
    seats = [{"player": "me", "label": apart(word)}, "tyro"]
    table = ann.create("cribbage", *seats, seed=apart("café"))
    ann.ok("say", table=table, text=apart(talk))
    ann.create("cribbage", seed="café")
    assert ann.got("seated")[0]["players"][0] == word
    assert ann.got("say")[0]["text"] == talk
    assert ann.prompts[0].view == ann.prompts[1].view
    assert parlour.connect().ok("login", name=apart(word), password=apart(word))["name"] == word


def test_a_salt_and_a_label_that_composing_would_lengthen_are_kept_as_sent(parlour):
    ann, label = parlour.connect(), "\N{DEVANAGARI LETTER QA}" * 20
    table = ann.create("cribbage", "open", "tyro")
    ann.ok("join", table=table, salt=apart("é"), label=label)
    ann.ok("resign", table=table)
    (result,) = ann.got("result")
    assert (result["salts"][0], result["players"][0]) == (apart("é"), label)


def test_no_long_text_is_normalised(parlour, monkeypatch):
    long, lengths, normalize = "a" + "\u0301\u0316" * 16_000, [], unicodedata.normalize
    ann = parlour.connect(name="ann")
    table = ann.create("cribbage", "me", "open")

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    for type, fields in [
        *(("login", {field: long}) for field in ("name", "token")),
        ("login", {"name": "bea", "password": long}),
        ("stats", {"name": long}),
        ("who", {"after": long}),
        ("create", {"game": "pairs", "seats": [long]}),
        ("create", {"game": "pairs", "seed": long}),
        *(("join", {"table": table, field: long}) for field in ("label", "salt")),
        ("invite", {"table": table, "player": long}),
        *(("say", {"table": table, "text": text}) for text in (long, long[:1500])),
        ("settings", {"set": {"opponents": {"hearts": [{"player": long}]}}}),
    ]:
        assert ann.refused(type, **fields) not in (None, "internal"), type
    ann.ask("offer", games=["pairs"], to=[long, "é"])
    assert max(lengths) < 100
