"""Runs learners' code and pytest, and reports facts. It decides nothing and words nothing."""
