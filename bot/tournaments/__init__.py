"""A tournament's rules as pure steps: sign-up, seating and scoring. No I/O."""
