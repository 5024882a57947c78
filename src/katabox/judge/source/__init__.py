"""What a learner's files show without being run."""
