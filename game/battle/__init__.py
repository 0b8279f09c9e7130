"""The battle: its state, the rules that change it, and what each side can see of it."""
