# docker compose up -d                                 http://localhost:8765
# BELOTE_DOMAIN=belote.example docker compose up -d    https://belote.example
# docker compose up -d --scale hub=3                   three hubs behind the proxy
# See docs/hosting.md.
name: belote-hub

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # It rotates, which Docker's default does not.
  ulimits:
    nofile: 65536

services:
  proxy:
    <<: *service
    image: caddy:2.11-alpine
    environment:
      BELOTE_SITE: ${BELOTE_DOMAIN:-:8765}
    ports:
      - "${BELOTE_PORT:-8765}:8765"
      # The host's 80 and 443 are taken only once there is a domain to serve on them.
      - "${BELOTE_DOMAIN:+80:}80"
      - "${BELOTE_DOMAIN:+443:}443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [outside, hubs]
    depends_on: [hub]

  hub:
    <<: *service
    build: .
    init: true
    cap_drop: [ALL]
    environment:
      BELOTE_HOST: 0.0.0.0
      BELOTE_STORE: redis://redis:6379
      BELOTE_PUBLIC_URL: ${BELOTE_DOMAIN:+https://${BELOTE_DOMAIN}}
      # Docker picks the proxy's address from these, and from outside only the proxy reaches a hub.
      BELOTE_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      BELOTE_LOG_FORMAT: ${BELOTE_LOG_FORMAT:-json}
      # For a Prometheus on the `hubs` network. The proxy does not pass this port on.
      BELOTE_METRICS_HOST: 0.0.0.0
      BELOTE_METRICS_PORT: 9100
      # Passed on if they are set.
      BELOTE_ALLOW_ORIGIN:
      BELOTE_BOT_WORKERS:
      BELOTE_CONTACT:
      BELOTE_DEFAULT_GAME:
      BELOTE_MAX_PER_ADDRESS:
      BELOTE_NAME:
      BELOTE_PACE:
      BELOTE_PASSPHRASE:
      BELOTE_WELCOME:
      BELOTE_WORKERS:
    networks: [hubs, store]
    depends_on:
      redis:
        condition: service_healthy

  redis:
    <<: *service
    image: redis:7-alpine
    # A move is on the disk before it is acknowledged, and a full Redis refuses rather than forgets.
    # With no maxmemory it would never be full, and would grow until the system killed it.
    command: >-
      redis-server --appendonly yes --appendfsync always
      --maxmemory ${REDIS_MAXMEMORY:-1gb} --maxmemory-policy noeviction
    volumes:
      - games:/data
    networks: [store]
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
      start_period: 2m

networks:
  outside:
  hubs:
    internal: true
  store:
    internal: true

volumes:
  certificates:
  games:
