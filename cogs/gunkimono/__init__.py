"""Gunkimono in Discord."""
