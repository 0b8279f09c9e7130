import os
import signal

import pytest
from hypothesis import settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

# A shell starts a background job with Ctrl+C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture
def own_folders(tmp_path, monkeypatch):
    """Keeps saves and settings out of the user's folders."""
    for folder in ("data", "config"):
        path = tmp_path / folder
        monkeypatch.setattr(f"platformdirs.user_{folder}_path", lambda *_, path=path, **__: path)
