# Put the settings in a .env file beside this one. All reach the portal but DATABASE_URL, which is set here.
# PUBLIC_URL and POSTGRES_PASSWORD (letters and digits) are required.
services:
  portal:
    build: ..
    restart: unless-stopped
    init: true
    depends_on:
      database:
        condition: service_healthy
    env_file: .env
    environment:
      DATABASE_URL: postgres://sallyport:${POSTGRES_PASSWORD:?}@database/sallyport
      PUBLIC_URL: ${PUBLIC_URL:?}
      # The host's proxy reaches the container from Docker's own network.
      TRUSTED_PROXIES: ${TRUSTED_PROXIES:-172.16.0.0/12}
      LOG_LEVEL: ${LOG_LEVEL:-info}
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - data:/data
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sallyport
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U sallyport
      interval: 5s
    volumes:
      - database:/var/lib/postgresql/data
volumes:
  data:
  database:
