"""How the one file is made."""
