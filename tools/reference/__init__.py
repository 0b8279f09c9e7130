"""Builds the schemas and the reference tables from the models."""
