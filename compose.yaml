# The app, its queue and two compute nodes. docs/scaling.md says how to add nodes on other machines.
#   QUEUE_PASSWORD=$(openssl rand -hex 24) docker compose up --build

x-stormdesk: &stormdesk
  build: .
  init: true
  restart: unless-stopped

services:
  app:
    <<: *stormdesk
    environment:
      STORMDESK_PUBLIC_URL: ${STORMDESK_PUBLIC_URL:-http://localhost:3000}
      STORMDESK_QUEUE_URL: &queue redis://:${QUEUE_PASSWORD:?Set QUEUE_PASSWORD to letters and digits}@${QUEUE_HOST:-queue}:6379
    ports:
      - "3000:3000"
    volumes:
      - data:/data
    depends_on:
      - queue

  queue:
    image: valkey/valkey:8
    restart: unless-stopped
    # Nothing in it needs to outlive a restart, so no source text reaches its disk. BullMQ needs "noeviction".
    command: >-
      valkey-server --requirepass "${QUEUE_PASSWORD}" --save "" --appendonly no --maxmemory-policy noeviction
    ports:
      - "${QUEUE_BIND:-127.0.0.1}:6379:6379"

  compute:
    <<: *stormdesk
    command: ["compute"]
    environment:
      STORMDESK_QUEUE_URL: *queue
    # Only models are kept here. A node never sees the app's data.
    volumes:
      - models:/data
    # The image's check asks the web server, which a node does not run.
    healthcheck:
      disable: true
    deploy:
      replicas: 2

volumes:
  data:
  models:
