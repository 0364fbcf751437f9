"""Tasks that a worker can import, which do what a bad file might make a reader do."""

import ctypes
import os
import time


def nothing():
    return None


def process_id(_):
    print("Noise from a library", flush=True)
    return os.getpid()


def crash(_):
    ctypes.string_at(0)


def spin(_):
    sum(range(1 << 60))  # In C, where no Python handler of a signal would run.


def stall(_):
    time.sleep(600)


def eat(_):
    return len(bytearray(600 << 20))


def fail(_):
    raise ValueError("Jo Example")


def parent_id(_):
    return os.getppid()


def remember(prepared):
    prepared.append("Jo Example")
    return len(prepared)
