import govde


def test_normalize_keeps_case_and_lines() -> None:
    assert govde.normalize("Slm\ncok guzel 🙂") == "Selam\nçok güzel 🙂"


def test_normalize_many_keeps_missing_values() -> None:
    texts = ["gelicem\n", None, "", "BU BOLUM"]
    assert govde.normalize_many(texts) == ["geleceğim\n", None, "", "BU BÖLÜM"]
