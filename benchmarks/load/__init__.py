"""The real bot under load, against the stand-in. Linux only: it reads memory from /proc."""
