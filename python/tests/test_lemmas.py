import gc
import json
import pickle
import random
import sys

import numpy as np
import pandas as pd
import pytest

import govde
from support import LEMMAS, SENTENCE, TEXTS, command, command_lemmas


def test_sentence():
    assert govde.lemmatize(SENTENCE) == LEMMAS


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"mode": "word"}, ["--mode=word"]),
        ({"convention": "treebank"}, ["--convention=treebank"]),
        ({"mode": "greedy"}, ["--mode=greedy"]),
        ({"ascii": False}, ["--ascii=off"]),
        ({"stopwords": True}, ["--stopwords"]),
        ({"threads": 3, "device": "cpu"}, []),
    ],
)
def test_equals_the_command_line(options, flags):
    want = command_lemmas(TEXTS, *flags)
    assert not flags or want != command_lemmas(TEXTS)
    with govde.Lemmatizer(**options) as lemmatizer:
        assert [lemmatizer.lemmatize(text) for text in TEXTS] == want
        assert lemmatizer.lemmatize_many(TEXTS) == want


def test_random_texts_equal_the_command_line():
    pieces = " ".join(TEXTS).split(" ") + list("\n\0'.-I😀\u0307\xad") + [" "] * 40
    choose = random.Random(1)
    texts = ["".join(choose.choices(pieces, k=choose.randrange(12))) for _ in range(5000)]
    assert govde.lemmatize_many(texts) == command_lemmas(texts)


def test_calls_between_the_batches_of_another():
    def texts():
        for i in range(200_000):
            if i % 50_000 == 0:
                assert govde.lemmatize_many(["yolda", "evde"]) == [["yol"], ["ev"]]
            yield SENTENCE

    assert govde.lemmatize_many(texts()) == [LEMMAS] * 200_000


def test_keep_negation():
    text = "Hiç beğenmedim, güzel değil ve açamadım"
    want = ["hiç", "beğen_NEG", "güzel", "değil", "aç_NEG"]
    with govde.Lemmatizer(keep_negation=True, stopwords=True) as lemmatizer:
        assert lemmatizer.lemmatize(text) == want
        assert lemmatizer.lemmatize_many([text, None, "beğendim"]) == [want, None, ["beğen"]]
        assert [t.lemma for t in lemmatizer.tokens(text) if t.pos != "PUNCT"] == want


def test_keep_negation_changes_nothing_else():
    texts = TEXTS + ["\ufeffevde", "evde\r", "x\udcffq \ud800 evde"]
    with govde.Lemmatizer(keep_negation=True) as lemmatizer:
        assert lemmatizer.lemmatize_many(texts * 5000) == govde.lemmatize_many(texts) * 5000
        assert list(map(lemmatizer.lemmatize, texts)) == govde.lemmatize_many(texts)


def test_features():
    with govde.Lemmatizer(features=True) as lemmatizer:
        word, stop = lemmatizer.tokens("😀 Ağacımda.")[1:]
    assert "Case=Loc" in word.features.split("|")
    assert word.morphemes == govde.analyze("Ağacımda")[0].morphemes
    assert (stop.features, stop.morphemes) == ("", ())
    assert govde.tokens("Ağacımda")[0].morphemes == ()


def test_a_token_pickled_without_features():
    stored = (
        b"ccopy_reg\n_reconstructor\n(cgovde\nToken\nc__builtin__\nobject\nNtR"
        b"(Vevde\nVev\nI0\nI4\nVNOUN\nI00\nI00\nI00\nlb."
    )
    assert [pickle.loads(stored)] == govde.tokens("evde")


def test_phrases(tmp_path):
    (tmp_path / "words.txt").write_text("fark etmek\nwi-fi\n", encoding="utf-8")
    texts = ["Bunu fark ettiler.", "fark", "ettiler", "wi-fi"]
    flags = ["--dict", tmp_path / "words.txt"]
    with govde.Lemmatizer(dictionary=tmp_path / "words.txt", phrases=True) as lemmatizer:
        assert lemmatizer.lemmatize_many(texts) == [["bu", "fark_et"], ["fark"], ["et"], ["wi-fi"]]
        assert lemmatizer.tokens(texts[0])[1].text == "fark ettiler"
    with govde.Lemmatizer(dictionary=tmp_path / "words.txt") as lemmatizer:
        assert lemmatizer.lemmatize_many(texts) == command_lemmas(texts, *flags)


def test_dictionary(tmp_path, monkeypatch):
    (tmp_path / "words.txt").write_text("tiktokçuluk\ntşk => teşekkür\n", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    with govde.Lemmatizer(dictionary="words.txt") as lemmatizer:
        monkeypatch.chdir("/")
        assert lemmatizer.lemmatize("Tiktokçuluğu, tşk") == ["tiktokçuluk", "teşekkür"]
        assert lemmatizer.suggest("tiktokçulk", 1) == ["tiktokçuluk"]
        assert lemmatizer.nearest("tiktokçulk", 1) == [("tiktokçuluk", 1)]


def test_dictionary_warnings(tmp_path):
    (tmp_path / "words.txt").write_text("- zırtapozluklu\n", encoding="utf-8")
    with (
        govde.Lemmatizer(dictionary=tmp_path / "words.txt") as lemmatizer,
        pytest.warns(UserWarning, match="zırtapozluklu"),
    ):
        assert lemmatizer.lemmatize(SENTENCE) == LEMMAS


def test_model(tmp_path):
    (tmp_path / "ours.conllu").write_text("1\tyazar\tyaz\tVERB\t_\t_\t0\troot\t_\t_\n\n" * 50)
    command("train", "--out", tmp_path / "ours.model", tmp_path / "ours.conllu")
    with govde.Lemmatizer(model=tmp_path / "ours.model") as lemmatizer:
        assert lemmatizer.lemmatize("yazar") == ["yaz"] != govde.lemmatize("yazar")


def test_more_than_a_pipe_or_a_batch_holds():
    assert govde.lemmatize(f"{SENTENCE} " * 150_000) == LEMMAS * 150_000
    assert govde.lemmatize_many([f"{SENTENCE} " * 1000] * 150) == [LEMMAS * 1000] * 150
    assert govde.lemmatize_many(map(str, range(150_000))) == [[str(i)] for i in range(150_000)]
    assert govde.lemmatize("Q" * 2**20) == command_lemmas(["Q" * 2**20])[0]


def test_missing_values_in_later_batches():
    assert govde.lemmatize_many(["evde", None, ""] * 50_000) == [["ev"], None, []] * 50_000


@pytest.mark.parametrize("enabled", [False, True])
def test_the_collector_is_left_as_it_was(enabled):
    (gc.enable if enabled else gc.disable)()
    govde.lemmatize_many(TEXTS)
    after = gc.isenabled()
    gc.enable()
    assert after == enabled


def test_a_text_over_the_limit():
    with pytest.raises(ValueError, match="256 MiB"):
        govde.lemmatize("a" * (2**28 + 1))
    assert govde.lemmatize(SENTENCE) == LEMMAS


def test_tokens_equal_the_command_line():
    for text in (text for text in TEXTS if "\n" not in text):
        want = json.loads(command("lemma", "--format=jsonl", stdin=text + "\n"))["tokens"]
        for row in want:
            row.update({end: len(text.encode()[: row[end]].decode()) for end in ("start", "end")})
        plain = {"unknown": False, "guess": False, "ascii": False}
        assert govde.tokens(text) == [govde.Token(**plain | row) for row in want]


def test_offsets_are_string_indexes():
    text = "😀 c\u0327ic\u0327ekler \ud800 \ud83d\ude00\nx\udcffq evde"
    assert [(t.lemma, t.start, t.end) for t in govde.tokens(text)] == [
        ("😀", 0, 1),
        ("çiçek", 2, 12),
        ("\ud800", 13, 14),
        ("\ud83d\ude00", 15, 17),
        ("x\udcffq", 18, 21),
        ("ev", 22, 26),
    ]


def test_every_character_keeps_the_step():
    texts = [f"{chr(c)} evlerde" for c in range(sys.maxunicode + 1) if c < 0x10000 or c % 97 == 0]
    assert [lemmas[-1] for lemmas in govde.lemmatize_many(texts)] == ["ev"] * len(texts)


def test_analyze():
    best = govde.analyze("ağacımda")[0]
    assert (best.lemma, best.pos, best.unknown) == ("ağaç", "NOUN", False)
    assert "Case=Loc" in best.features
    assert best.morphemes == (
        govde.Morpheme("ağac", "Root", 0, 4),
        govde.Morpheme("ım", "P1sg", 4, 6),
        govde.Morpheme("da", "Loc", 6, 8),
    )
    assert govde.analyze("") == []


@pytest.mark.parametrize("word", ["alan", "c\u0327ic\u0327ekler", "\ud800x'lerde", "a\nb\0"])
def test_morphemes_make_up_the_word(word):
    assert {"".join(m.text for m in r.morphemes) for r in govde.analyze(word)} == {word}


def test_suggest():
    assert govde.suggest("kitaplarımızdn", n=1) == ["kitaplarımızdan"]
    assert govde.suggest("kitpa") == command("spell", "--words", stdin="kitpa").split()[2:]
    assert govde.suggest("kitap") == govde.suggest("") == govde.suggest("kitpa", 0) == []


@pytest.mark.parametrize("dtype", [object, "string[python]", "string[pyarrow]", "category"])
def test_pandas(dtype):
    texts = pd.Series([SENTENCE, None, "", np.nan, pd.NA, "evde"], [9, 7, 5, 3, 1, 0], dtype)
    want = [LEMMAS, None, [], None, None, ["ev"]]
    assert govde.lemmatize_many(texts) == want
    if dtype != "category":  # categories cannot be lists
        assert texts.map(govde.lemmatize).tolist() == want


def test_other_iterables():
    assert govde.lemmatize_many([]) == []
    assert govde.lemmatize_many(np.array(["evde", SENTENCE])) == [["ev"], LEMMAS]
    assert govde.lemmatize_many([np.float32("nan")]) == [None]
    nested = (govde.lemmatize(text)[0] for text in ["evde", "yolda"])
    assert govde.lemmatize_many(nested) == [["ev"], ["yol"]]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: govde.lemmatize_many("evde"), TypeError, "not str"),
        (lambda: govde.lemmatize_many(pd.DataFrame({"a": ["ev"]})), TypeError, "not DataFrame"),
        (lambda: govde.lemmatize_many(["ev", 1.5]), TypeError, "not float"),
        (lambda: govde.lemmatize(b"evde"), TypeError, "not bytes"),
        (lambda: govde.lemmatize(["evde"]), TypeError, "not list"),
        (lambda: govde.analyze(None), TypeError, "not NoneType"),
        (lambda: govde.suggest("ev", -1), ValueError, "negative"),
        (lambda: govde.Lemmatizer(mode="fast"), ValueError, "mode"),
        (lambda: govde.Lemmatizer(features="no"), TypeError, "features"),
        (lambda: govde.Lemmatizer(mode="greedy", features=True), ValueError, "context"),
        (lambda: govde.Lemmatizer(phrases=True), ValueError, "dictionary or senses"),
        (lambda: govde.Lemmatizer(senses="senses.tsv"), ValueError, "phrases=True"),
        (lambda: govde.Lemmatizer(threads=-1), ValueError, "threads"),
        (lambda: govde.Lemmatizer(ascii="off"), TypeError, "ascii"),
        (lambda: govde.Lemmatizer(stopwords=["ve"]), TypeError, "stopwords"),
    ],
)
def test_wrong_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
    assert govde.lemmatize(SENTENCE) == LEMMAS
