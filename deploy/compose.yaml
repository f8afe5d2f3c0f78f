# DOMAIN=pad.example.org docker compose up --detach --build
name: companion

services:
  companion:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # No port is published, so only Caddy can reach it, from whichever network Docker chose.
    command:
      - companion
      - serve
      - --invite-only
      - --public-url=https://${DOMAIN:?Set DOMAIN to the name of your server, such as pad.example.org}
      - --trust-proxy=10.0.0.0/8
      - --trust-proxy=172.16.0.0/12
      - --trust-proxy=192.168.0.0/16
    init: true
    restart: unless-stopped
    volumes:
      - games:/data

  caddy:
    image: caddy:2
    depends_on:
      - companion
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - "80:80"
      - "443:443"
    restart: unless-stopped
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  games:
  certificates:
