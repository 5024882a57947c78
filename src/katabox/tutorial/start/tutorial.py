def can_ride(height):
    raise NotImplementedError  # Your code will go here.
