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

# Without IPv6 here, Docker would relay IPv6 visitors from one IPv4 address, and they would all share
# that address's limit on wrong codes.
networks:
  default:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd5e:7e41:17c0::/64

volumes:
  games:
  certificates:
