"""The teacher's screens: what `kata assign` and `kata grade` do, for the page to call."""
