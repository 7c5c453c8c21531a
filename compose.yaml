# Two gateways on one PostgreSQL. Put two files beside this one:
#   sluice.yaml  with listen: 0.0.0.0:8080 and database: "${DATABASE_URL}", readable by user 1000
#   .env         POSTGRES_PASSWORD, of letters and digits, and the variables that the config names
x-gateway: &gateway
  build: .
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  # Sluice takes at most 20 s to drain and hand its lanes over.
  stop_grace_period: 30s
  env_file: .env
  environment:
    DATABASE_URL: postgres://sluice:${POSTGRES_PASSWORD:?set it in .env}@postgres/sluice
  configs:
    - { source: sluice, target: /etc/sluice/sluice.yaml }
  depends_on:
    postgres: { condition: service_healthy }

services:
  gateway-1:
    <<: *gateway
    ports: ["127.0.0.1:8081:8080"]
  gateway-2:
    <<: *gateway
    ports: ["127.0.0.1:8082:8080"]
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: sluice
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sluice]
      interval: 2s
      retries: 30

configs:
  sluice: { file: ./sluice.yaml }

volumes:
  database:
