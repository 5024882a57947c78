"""What runs inside a worker process: the only place where a learner's code is executed.

A worker reads requests and writes events, one JSON object a line. It announces each step before
taking it, so that if it hangs or dies, the checker knows what it was doing.
"""

FLOOD = "printed a flood of output, as if from an endless loop"
OUT_OF_MEMORY = "ran out of memory"
SCRATCH_PREFIX = "katabox-"
STRAY_OUTPUT_MARK = b"\0from here on, output is the kata's\0"
