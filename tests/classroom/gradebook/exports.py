"""Invented classes, in each platform's layout. `@` marks the cells that take the grades."""

# ruff: noqa: E501

from katabox.classroom.gradebook import Person

CANVAS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (76)", "Week 1 (77)", "Current Score (2026)"],
    ["", "", "", "", "", "Manual Posting", "", ""],
    ["    Points Possible", "", "", "", "", "5.00", "20.00", "(read only)"],
    ["Núñez, Zoë", "11", "007", "zoe", "7B", "4.50", "@", "90.00"],
    ["Lee, Sam", "12", "008", "sam1", "7B", "EX", "", ""],
    ["Lee, Sam", "13", "009", "sam2", "7B", "", "@", ""],
    ["Student, Test", "99", "", "f00d", "7B", "", "", ""],
]  # fmt: skip
MOODLE = [
    ["Identifier", "Full name", "ID number", "Status", "Grade", "Maximum Grade", "Grade can be changed", "Last modified (grade)", "Feedback comments"],
    ["Participant 11", "Zoë Núñez", "007", "Submitted", "@", "20.00", "Yes", "-", 'Say "why";\nthen, test'],
    ["Participant 12", "Sam Lee", "008", "No submission", "", "20.00", "Yes", "-", ""],
    ["Participant 13", "Sam Lee", "009", "Submitted", "@", "20.00", "Yes", "-", "=1+1"],
]  # fmt: skip
GERMAN_MOODLE = [
    ["ID", "Vollständiger Name", "Status", "Gruppe", "Bewertung", "Bestwertung", "Bewertung kann geändert werden", "Zuletzt geändert (Bewertung)"],
    ["Teilnehmer/in11", "Zoë Núñez", "Abgegeben", "7", "@", "20.00", "Ja", "-"],
    ["Teilnehmer/in12", "Sam Lee", "Keine Abgabe", "7", "", "20.00", "Ja", "-"],
    ["Teilnehmer/in13", "Sam Lee", "Abgegeben", "7", "@", "20.00", "Ja", "-"],
]  # fmt: skip
BRIGHTSPACE = [
    ["OrgDefinedId", "Last Name", "First Name", "Quiz Points Grade <Numeric MaxPoints:5>", "Week 1 Points Grade <Numeric MaxPoints:20 Weight:10>", "End-of-Line Indicator"],
    ["#007", "Núñez", "Zoë", "4.50", "@", "#"],
    ["#008", "Lee", "Sam", "", "", "#"],
    ["#009", "O'Neil", "Mary Ann", "", "@", "#"],
]  # fmt: skip
BLACKBOARD = [
    ["Last Name", "First Name", "Username", "Total [Total Pts: up to 25 Score] |1", "Week 1 [Total Pts: 20 Score] |2", "Team [Total Pts: 0 Text] |3"],
    ["Núñez", "Zoë", "007", "4.50", "@", "A"],
    ["Lee", "Sam", "sam1", "", "", "A"],
    ["Lee", "Sam", "sam2", "", "@", "B"],
]  # fmt: skip

# For each: the rows, then the two who handed in. A Sam Lee handed in nothing.
CLASSES = {
    "Canvas": (CANVAS, [("nunezzoe_11", "11"), ("leesam_13", "13")]),
    "Moodle": (MOODLE, [("Zoë Núñez", "11"), ("Sam Lee", "13")]),
    "Moodle in German": (GERMAN_MOODLE, [("Zoë Núñez", "11"), ("Sam Lee", "13")]),
    "Brightspace": (BRIGHTSPACE, [("Zoë Núñez", "397-2"), ("Mary Ann ONeil", "398-2")]),
    "Blackboard": (BLACKBOARD, [("Zoë Núñez", "007"), ("Sam Lee", "SAM2")]),
}


def handed_in(kind):
    return [
        Person(name, own_id, kind.split()[0], id_needs_name="Moodle" in kind)
        for name, own_id in CLASSES[kind][1]
    ]
