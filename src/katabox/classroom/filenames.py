"""What an output folder holds."""

import re

GRADE_FILES = REPORT, GRADES_CSV, GRADES_JSON = "report.html", "grades.csv", "grades.json"
GRADEBOOK, FEEDBACK_ZIP = "gradebook.csv", "feedback.zip"
MARKS = "marks.csv"  # The teacher's own, so it is never moved or replaced.
FEEDBACK, EARLIER, STORE = "feedback", "earlier", ".katabox-checks"

# A file that another program holds open is written beside it, as `grades (new).csv`.
OUTPUT = re.compile(
    r"(?:report|grades|gradebook|feedback|marks)(?: \(new(?: \d+)?\))?\.(?:html|csv|json|zip)$"
    rf"|(?:{FEEDBACK}|{EARLIER}|{re.escape(STORE)})/"
)
