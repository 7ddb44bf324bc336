"""The Discord bot: its command line, settings, tables and screens."""
