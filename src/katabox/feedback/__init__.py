"""The judge's facts in words: the report, the next step, hints, slips and traces."""
