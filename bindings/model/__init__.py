"""reeve.h as data, from which every binding is generated."""
