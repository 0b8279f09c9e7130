"""The screens of a battle between people. `flow` leads from one to the next."""
