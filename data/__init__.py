"""The SQLite store and its migrations. All SQL lives here."""
