import pandas as pd
import pyarrow as pa
import pytest

import govde
from support import TEXTS, command

CALLS = ["lemmatize", "tokens", "sentences", "check", "fix", "nearest"]
VALUES = ["Herşey evde. Geldik.", None, "", "😀 yolda"]


@pytest.mark.parametrize("name", CALLS)
def test_a_batch_gives_what_single_calls_do(name):
    one, many = getattr(govde, name), getattr(govde, f"{name}_many")
    texts = [*TEXTS, "\ud800 herşey"]
    assert many([None, *texts]) == [None, *map(one, texts)]
    assert many([]) == []


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize(
    "column",
    [
        pa.array(VALUES),
        pa.array(VALUES, pa.large_string()),
        pa.array(VALUES, pa.string_view()),
        pa.array(VALUES).dictionary_encode(),
        pa.array(["önce", *VALUES])[1:],
        pa.chunked_array([VALUES[:1], [], VALUES[1:]], pa.string()),
        pd.Series(VALUES),
        pd.Series(VALUES, dtype=pd.ArrowDtype(pa.large_string())),
        pd.Index(VALUES, dtype="string"),
    ],
)
def test_columns(name, column):
    many = getattr(govde, f"{name}_many")
    assert many(column) == many(VALUES)


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("wrong", ["evde", pa.table({"text": ["evde"]}), pa.array([1])])
def test_what_is_no_column_of_strings(name, wrong):
    with pytest.raises(TypeError, match="must be a"):
        getattr(govde, f"{name}_many")(wrong)


def test_nearest_in_a_column():
    found = govde.nearest_many(
        ["Edrne", "VAN"], 1, words=pa.array(["Van", "Edirne"]), ignore_case=True
    )
    assert found == [[("Edirne", 1)], [("Van", 0)]]


def test_sentences():
    assert govde.sentences("😀 Dr. Ak üşüdü. Gitti\n\nGeldi") == [
        govde.Sentence("😀 Dr. Ak üşüdü.", 0, 15),
        govde.Sentence("Gitti", 16, 21),
        govde.Sentence("Geldi", 23, 28),
    ]


def test_check():
    assert govde.check("😀\nHerşey yolunda", n=1) == [
        govde.Misspelling("Herşey", 2, 8, ("Her şey",))
    ]
    assert govde.check("Herşey", n=0) == [govde.Misspelling("Herşey", 0, 6, ())]


def test_fix():
    text = "Herşey  gorusmeden\r\nçıktı.\n"
    assert govde.fix(text) == "Her şey  görüşmeden\r\nçıktı.\n"
    assert govde.fix(text) == command("spell", "--fix", stdin=text)


def test_inflect():
    assert govde.inflect("ağız", "P1sg", "Dat") == "ağzıma"
    names = pa.array(["Ankara", None, "2023"])
    assert govde.inflect_many(names, "Loc") == ["Ankara'da", None, "2023'te"]
    with pytest.raises(ValueError, match="Dativ"):
        govde.inflect("ev", "Dativ")


def test_inflections():
    table = govde.inflections("kitap", "Pl")
    assert govde.Inflection("kitaplarda", "NOUN", ("Pl", "Loc")) in table
    assert all(govde.inflect("kitap", *row.morphemes) == row.form for row in table)
