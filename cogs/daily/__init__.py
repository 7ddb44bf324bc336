"""The daily deal: five minutes against the computers, with the same cards for everyone."""
