"""From a platform's download to each student's work on each kata. Nothing here runs that work."""
