"""The window and what every screen uses: dialogs, settings, sound and autosaves."""
