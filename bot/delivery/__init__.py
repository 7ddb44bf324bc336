"""What goes out: publishing, pings, open hands, replies, the rate limit and the renderer."""
