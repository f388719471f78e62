"""Writes the part of the npm package that follows reeve.h."""
