services:
  kamon:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      KAMON_BACKUPS: /backups
      KAMON_SHARDS: ${KAMON_SHARDS:-}
      KAMON_TABLES_PER_PERSON: ${KAMON_TABLES_PER_PERSON:-}
      KAMON_TABLES_PER_SERVER: ${KAMON_TABLES_PER_SERVER:-}
      KAMON_CLICKS_PER_SECOND: ${KAMON_CLICKS_PER_SECOND:-}
      KAMON_CALLS_PER_SECOND: ${KAMON_CALLS_PER_SECOND:-}
    volumes:
      - kamon:/data
      - ${KAMON_BACKUPS:-backups}:/backups
    restart: unless-stopped

volumes:
  kamon:
  backups:
