"""Buttons, sliders and the like, which are drawn afresh in each frame."""
