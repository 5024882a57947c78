"""Grading a class: from a platform's download to scores, feedback and the gradebook."""
