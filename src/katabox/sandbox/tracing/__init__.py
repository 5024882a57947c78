"""Following a learner's code line by line, in the sandbox that holds no reference."""
