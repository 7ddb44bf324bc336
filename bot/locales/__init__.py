"""A folder for each language. `python -m bot.locales` brings them up to date with the code."""
