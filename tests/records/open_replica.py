"""A real scoring replica that, for each word on standard input, says how many of its live texts hold it."""

import gc
import sys
import threading

from google.protobuf.message import Message

from missionmatch_scoring import erasures
from missionmatch_scoring.__main__ import serve
from missionmatch_server import serving


def texts():
    waiting, seen = [sys.modules, *gc.get_objects()], {}
    while waiting:
        if id(each := waiting.pop()) in seen:
            continue
        seen[id(each)] = each
        kind = type(each)
        if issubclass(kind, str):
            yield each.encode(errors="replace")
        elif issubclass(kind, (bytes, bytearray)):
            yield each
        elif issubclass(kind, Message):
            yield each.SerializePartialToString()
        else:
            waiting += gc.get_referents(each)
            if issubclass(kind, dict):
                waiting += list(dict.keys(each))  # The collector passes over keys that are text.


def answer():
    for line in sys.stdin:  # In hexadecimal, so that the question is no answer.
        print(sum(line.strip() in text.lower().hex() for text in texts()), flush=True)


if __name__ == "__main__":
    erasures.FORGET_SECONDS = 0.1
    threading.Thread(target=answer, daemon=True).start()
    serving.run("scoring", serve=serve)
