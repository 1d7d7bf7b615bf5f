"""The tests' process is set up as a worker is."""

import gc
import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the tests fill the cores by themselves
gc.set_threshold(50_000)
