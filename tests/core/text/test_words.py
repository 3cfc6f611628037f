from core.text.words import counted, numbered


def test_a_count_and_its_noun():
    assert [counted(count, "cell") for count in (0, 1, 2000)] == ["no cells", "1 cell", "2000 cells"]
    assert [numbered(count, "deal", commas=True) for count in (0, 1, 2000)] == ["0 deals", "1 deal", "2,000 deals"]
