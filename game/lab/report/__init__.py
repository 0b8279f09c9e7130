"""An experiment as one HTML page that needs no network."""

MAX_VARIANTS = 64
