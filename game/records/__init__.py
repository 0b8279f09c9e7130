"""Saves and replays.

`recorder.Recorder` saves and rewinds a battle in play, `record.load_record` reads a file, `film.Film` shows
any impulse of it, and `resuming` plays it again. `files` and `folders` serve any kind of file.
"""
