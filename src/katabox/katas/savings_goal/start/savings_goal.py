# Ask for a goal with input(), then for each week's savings until it is reached.
raise NotImplementedError  # Replace this line with your code.
