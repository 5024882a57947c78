# Your tests go in this file, below this line.
