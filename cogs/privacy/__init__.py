"""Handing people their data, and deleting theirs or a departed server's."""
