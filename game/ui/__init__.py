"""The window.

`window.Window` runs a stack of screens. Each frame a screen draws itself with a `kit.Kit` and `widgets`,
which note where the controls are and what they do. `panels` work from pictures and events alone.
`text` draws words in any script, and `display` is the desktop's side of the window.
"""
