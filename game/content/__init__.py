"""Reads rules, classes, maps and scenarios from files."""
