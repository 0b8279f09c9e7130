"""Hotkeys. Each has a button too, so none is needed."""

import pygame

HOTKEYS = {
    "confirm": ("Commit, or say yes", "return"),
    "back": ("Menu, or go back", "escape"),
    "play": ("Play or stop", "space"),
    "step": ("One impulse", "n"),
    "back-step": ("One impulse back", "b"),
    "part": ("Referee: one part", "p"),
    "undo": ("Undo", "z"),
    "redo": ("Redo", "y"),
    "energy": ("Energy table", "e"),
    "jumps": ("Jump board", "j"),
    "next": ("Next unit", "tab"),
    "all": ("Select all ships", "a"),
    "port": ("Turn to port", "1"),
    "slip-port": ("Slip to port", "2"),
    "ahead": ("Go ahead", "3"),
    "slip-starboard": ("Slip to starboard", "4"),
    "starboard": ("Turn to starboard", "5"),
    "fit": ("Show every unit", "f"),
    "zoom-in": ("Zoom in", "pageup"),
    "zoom-out": ("Zoom out", "pagedown"),
    "left": ("Look left", "left"),
    "right": ("Look right", "right"),
    "up": ("Look up", "up"),
    "down": ("Look down", "down"),
    "arcs": ("Weapon arcs", "w"),
    "fullscreen": ("Full screen", "f11"),
}
"""What each does, and its key until the player chooses another."""

_LABELS = {"return": "Enter", "escape": "Esc", "pageup": "Page up", "pagedown": "Page down", "": "None"}


def key_of(event: pygame.Event) -> str:
    """A letter is the one on the key. Digits, and keys of other alphabets, go by their place."""
    name, place = pygame.key.name(event.key, use_compat=False).lower(), getattr(event, "scancode", 0)
    if pygame.KSCAN_1 <= place <= pygame.KSCAN_0:
        return "1234567890"[place - pygame.KSCAN_1]
    if not (name and name.isascii()) and pygame.KSCAN_A <= place <= pygame.KSCAN_Z:
        return chr(ord("a") + place - pygame.KSCAN_A)
    return "return" if event.key == pygame.K_KP_ENTER else name


def key_label(key: str) -> str:
    return _LABELS.get(key, key.capitalize())
