"""Writes the C# that follows from reeve.h. It is C# 9, which Unity compiles."""
