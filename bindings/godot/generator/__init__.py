"""Writes the tables that drive the Godot extension, with its help."""
