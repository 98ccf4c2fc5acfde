"""Finds look-ahead in a function from a table to rows. Importing this package loads nothing."""
