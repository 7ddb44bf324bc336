"""What runs: the table service, timer, autoplay and worker processes. Nothing imports discord."""
