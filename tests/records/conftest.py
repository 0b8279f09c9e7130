import pytest


@pytest.fixture
def hands(tmp_path, monkeypatch):
    """At the title screen of a window whose user has folders of their own."""
    from tools.hands import Hands

    for kind in ("data", "config", "pictures"):
        monkeypatch.setattr(f"platformdirs.user_{kind}_path", lambda *_, kind=kind, **__: tmp_path / kind)
    return Hands()
