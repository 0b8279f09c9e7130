"""The screen that replays a battle's record, with its timeline and dialogs."""
