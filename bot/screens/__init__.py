"""The screens that all games share. Each is a pure function, run off the event loop."""
