def price(basket):
    """Return the lowest price of the books, as a decimal.Decimal."""
    raise NotImplementedError  # Replace this line with your code.
