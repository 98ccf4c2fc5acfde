"""One module for each kind of claim, and what they share: comparing, searching, shrinking."""
