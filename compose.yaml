services:
  kamon:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put DISCORD_TOKEN in .env}
      KAMON_SHARDS: ${KAMON_SHARDS:-}
    volumes:
      - kamon:/data
    restart: unless-stopped

volumes:
  kamon:
