"""The window.

`app.window.Window` runs a stack of screens. In each frame the top screen draws itself with a `Gui` and
`widgets`, which note where the controls are and what they do. A flow leads one game from screen to screen.
"""
