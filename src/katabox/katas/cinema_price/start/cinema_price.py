# Ask for an age with input(), then print the price.
raise NotImplementedError  # Replace this line with your code.
