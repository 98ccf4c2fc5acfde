"""Users' tables as they are really saved: read rightly, or refused with the cause."""

from harness.data.tables.table import Table, read_table, table_from_frame

__all__ = ["Table", "read_table", "table_from_frame"]
