"""Jobs that try the worker."""

import os
import time

from game.odds.worker import Worker


def measure(load, heed):
    yield len(load)


def endless(heed):
    yield os.getpid()
    while True:
        heed()
        time.sleep(0.005)


def deaf_until(path, heed):
    yield "deaf"
    while not path.exists():
        time.sleep(0.005)


def fatal(heed):
    os._exit(1)


def crash_while_busy():
    worker = Worker()
    request = worker.ask(endless)
    while request.stage == "working" and not request.answers:
        worker.poll()
        time.sleep(0.005)
    os._exit(9 if request.answers else 1)
