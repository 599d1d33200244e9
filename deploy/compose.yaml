# Set PUBLIC_URL, SMTP_URL and POSTGRES_PASSWORD (letters and digits) in a .env file beside this one.
services:
  portal:
    build: ..
    restart: unless-stopped
    init: true
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://sallyport:${POSTGRES_PASSWORD:?}@database/sallyport
      PUBLIC_URL: ${PUBLIC_URL:?}
      SMTP_URL: ${SMTP_URL:-}
      # The host's proxy reaches the container from Docker's own network.
      TRUSTED_PROXIES: 172.16.0.0/12
      LOG_LEVEL: info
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
