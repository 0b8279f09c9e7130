"""A game between people, with nothing drawn: whose sitting it is, their drafts, and what each may see."""
