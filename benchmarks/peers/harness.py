"""What every peer shares: one thread, a request as JSON on stdin, and an answer as JSON on stdout."""

import json
import os
import statistics
import sys
import time

for name in ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"):
    os.environ[name] = "1"

request = json.load(sys.stdin)


def answer(**values):
    print(json.dumps(values))


def median_seconds(work, least=1.0):
    """The median CPU time of `work`, after one run to warm up."""
    work()
    times = []
    while len(times) < 3 or sum(times) < least:
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return statistics.median(times)
