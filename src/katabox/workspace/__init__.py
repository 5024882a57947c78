"""A learner's workspace: folders, settings, history, git and watching."""
