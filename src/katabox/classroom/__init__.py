"""Grading a class: submissions, isolation, scores and reports, on top of the practice checker."""
