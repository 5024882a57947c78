"""The use cases. The command and the page both call these, and only show what they return."""
