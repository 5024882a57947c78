"""Reading arguments and files, and writing to the terminal."""
