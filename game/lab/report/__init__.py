"""An experiment as one HTML page that needs no network."""

from game.content.writing import FileKind

REPORT = FileKind("a Hyperspeed report", rb"\s*<!doctype html>.*?: Hyperspeed balance report</title>")
MAX_VARIANTS = 64
