from emendo.meaning import numbers, reads_as_english, same_statements

SCHOOLS = "The city closed 12 schools last year."

SAME = [
    (SCHOOLS, "the city closed 12 schools last year"),
    (SCHOOLS, "Last year the city closed twelve schools."),
    ("The bridge cost $5 million.", "The bridge cost 5 million dollars."),
    ("It's bad.", "It's not good."),
    ("La vacuna es segura.", "la vacuna es segura"),
]
DIFFERENT = [
    (SCHOOLS, "The city did not close 12 schools last year."),
    (SCHOOLS, "The city closed 13 schools last year."),
    (SCHOOLS, "The city closed 12 schools last year?"),
    (SCHOOLS, "The city closed 12 schools last year to save money."),
    ("Iran attacked Israel last spring.", "Israel attacked Iran last spring."),
    ("Unemployment rose by 5 percent.", "Unemployment rose to 5 percent."),
    ("The fare rose by $5.", "The fare rose to $5."),
    ("Johnson voted for the bill.", "Johnston voted for the bill."),
    ("Martin Luther King spoke there.", "Martin Luther King Jr. spoke there."),
    ("No, children were hurt in the fire.", "No children were hurt in the fire."),
    ("El gobierno subió los impuestos.", "El gobierno no subió los impuestos."),
    (f"{SCHOOLS * 80} It was legal.", f"{SCHOOLS * 80} It was not legal."),
]


def test_statements_are_the_same_only_if_each_says_all_that_the_other_does():
    pairs = [*SAME, *DIFFERENT, *[(second, first) for first, second in DIFFERENT]]

    found = [pair for pair, same in zip(pairs, same_statements(pairs), strict=True) if same]

    assert found == SAME


def test_each_pair_is_answered_in_its_place():
    assert same_statements([]) == []
    assert same_statements([SAME[1], DIFFERENT[1], SAME[1]]) == [True, False, True]


def test_numbers_are_read_from_digits_and_words():
    assert numbers("Twelve of 1,200 paid $3.5 million") == ["12", "1200", "3.5", "million"]


def test_names_do_not_make_a_sentence_foreign():
    assert reads_as_english("Yesterday Xochitl Zyskowski visited Ouagadougou by train.")
    assert not reads_as_english("El gobierno subió los impuestos.")
