"""A table's rules, as pure steps from table to table. Nothing here does any I/O."""
