import pytest

from katabox.classroom.gradebook import Person, read_gradebook
from katabox.classroom.gradebook.matching import RosterIndex, RosterRow

ROSTER = RosterIndex(
    [
        RosterRow("Zoë van Dijk", 2, "7", ("zoe@example.org", "zvd")),
        RosterRow("Sam Lee", 3, "12", ("008",)),
        RosterRow("Sam Lee", 4, "13", ("009",)),
        RosterRow("Martin Paul", 5, "14"),
        RosterRow("Paul Martin", 6, "15"),
        RosterRow("राम", 7, "16"),
    ],
    "Canvas",
)


def lines(*people):
    matching = ROSTER.match(people)
    return [rows[0].line if rows else None for rows in matching.rows], " ".join(matching.problems)


@pytest.mark.parametrize(
    ("person", "line"),
    [
        (Person("leesam", "13", "canvas"), 4),
        (Person("vandijkzoe", "007", "Canvas"), 2),
        (Person("ZOE\u0308  van dijk"), 2),
        (Person("van Dijk, Zoë"), 2),
        (Person("zoë_van-dijk"), 2),
        (Person("ZVD"), 2),
        (Person("Paul Martin", "14", "Moodle"), 6),
        (Person("Paul Martin (14)", "14", "Moodle"), 6),
        (Person("Lee, Sam", "009", "Schoology"), 4),
    ],
)
def test_a_sure_match_needs_no_comment(person, line):
    assert lines(person) == ([line], "")


@pytest.mark.parametrize("name", ["Zoe van Dijk", "vandijkzoe", "van_dijk_zoe"])
def test_a_name_written_differently_is_matched_and_reported(name):
    assert lines(Person(name)) == (
        [2],
        f"{name} is taken as Zoë van Dijk, whose name is written differently: check it.",
    )


@pytest.mark.parametrize("name", ["Zoë", "Zoë van Dyk", "Sam Leeds", "रमा", "", "---"])
def test_a_near_name_is_never_guessed(name):
    found, problems = lines(Person(name))
    assert found == [None]
    assert problems.startswith(f"{name} has no grade in the gradebook: no row has that name.")


def test_namesakes_without_ids_get_no_grade_and_are_not_called_missing():
    matching = ROSTER.match([Person("Sam Lee"), Person("martinpaul")])
    assert matching.rows == [[], []]
    assert "lines 3 and 4 fit equally well" in matching.problems[0]
    assert [row.line for row in matching.missing] == [2, 7]


def test_two_submissions_cannot_share_a_row_unless_one_has_its_id():
    found, problems = lines(Person("Paul Martin"), Person("Martin, Paul"))
    assert (found, problems.count("line 6 fits another submission too")) == ([None, None], 2)
    assert lines(Person("Paul Martin"), Person("martinpaul", "15", "Canvas"))[0] == [None, 6]


def test_a_namesake_with_another_id_is_someone_else():
    found, problems = lines(Person("Sam Lee", "12", "Canvas"), Person("Paul Martin", "9", "Canvas"))
    assert found == [3, None]
    assert "not with the id 9" in problems


def test_when_no_id_agrees_names_are_used_and_that_is_said():
    found, problems = lines(Person("Paul Martin", "99", "Canvas"))
    assert found == [6]
    assert "No id in the download is in the gradebook" in problems


def test_an_export_without_names_says_so():
    content = b"Username,A Points Grade <Numeric MaxPoints:5>,End-of-Line Indicator\n#ada,,#\n"
    matching = read_gradebook(content, "").roster.match([Person("ada"), Person("Bo Li")])
    assert matching.rows[0][0].line == 2
    assert "export it with the students' names" in matching.problems[0]
