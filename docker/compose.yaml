name: tis

x-replica: &replica
  build:
    context: ..
    dockerfile: docker/Dockerfile
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    # The password is kept out of the URL, where some characters would need escaping.
    DATABASE_URL: postgres://tis@postgres:5432/tis
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
    TIS_CREDENTIALS_KEY: ${TIS_CREDENTIALS_KEY:?set it in docker/.env}
    TIS_BOOTSTRAP_EMAIL: ${TIS_BOOTSTRAP_EMAIL:-}
    TIS_BOOTSTRAP_PASSWORD: ${TIS_BOOTSTRAP_PASSWORD:-}
    TIS_TRUST_PROXY: ${TIS_TRUST_PROXY:-1}
    METRICS_PORT: '9464'
  depends_on:
    postgres:
      condition: service_healthy
  init: true
  # Longer than a replica waits for its last requests.
  stop_grace_period: 40s
  read_only: true
  volumes:
    # Downloads and uploads, which can be too large for memory.
    - /tmp
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  logging: &logging
    driver: local

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c max_wal_size=4GB
    shm_size: 512mb
    environment:
      POSTGRES_USER: tis
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tis]
      interval: 5s
      start_period: 60s
    logging: *logging

  # Two services rather than one scaled to two, so that they can be replaced in turn.
  tis-1: *replica
  tis-2: *replica

  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports:
      - ${TIS_LISTEN:-127.0.0.1:8080}:8080
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on:
      tis-1:
        condition: service_healthy
      tis-2:
        condition: service_healthy
    logging: *logging

volumes:
  database:
