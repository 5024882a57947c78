class RecentlyUsedList:
    """Distinct strings, the most recently added first."""

    def __init__(self, capacity=None):
        """Start empty."""
        raise NotImplementedError

    def add(self, item):
        """Put the item at the front."""
        raise NotImplementedError

    def __len__(self):
        """Answer `len(self)`."""
        raise NotImplementedError

    def __getitem__(self, index):
        """Answer `self[index]`."""
        raise NotImplementedError
