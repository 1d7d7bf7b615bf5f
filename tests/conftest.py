import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the command and its workers; the tests fill the cores by themselves
