"""From a platform's download to each student's work on each kata. Nothing here runs that work.

`roster` shares a download out among its students, by `platforms` or else by `owners`. For each,
`collection` opens the `uploads`, makes a `selection` of `scripts` and puts the `work` together.
"""
