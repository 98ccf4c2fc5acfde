"""Reports of a run. Import the format you need: this file stays empty so that none costs time."""
