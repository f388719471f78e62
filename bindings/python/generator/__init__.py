"""Writes the modules of the Python package that follow from reeve.h."""
