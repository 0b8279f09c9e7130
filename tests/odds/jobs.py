"""Jobs that try the worker."""

import os
import time

from game.lab.background_worker import BackgroundWorker


def measure(load, check_cancelled):
    yield len(load)


def endless(check_cancelled):
    yield os.getpid()
    while True:
        check_cancelled()
        time.sleep(0.005)


def deaf_until(path, check_cancelled):
    yield "deaf"
    while not path.exists():
        time.sleep(0.005)


def fatal(check_cancelled):
    os._exit(1)


def crash_while_busy():
    worker = BackgroundWorker()
    request = worker.ask(endless)
    while request.stage == "working" and not request.answers:
        worker.poll()
        time.sleep(0.005)
    os._exit(9 if request.answers else 1)
