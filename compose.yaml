services:
  mxpert:
    build: .
    ports:
      - "5050:5050"
    environment:
      DATABASE_URL: postgres://mxpert:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/mxpert
      MXPERT_TOKEN: ${MXPERT_TOKEN:?Set MXPERT_TOKEN in .env}
    env_file:
      - path: .env
        required: false
    volumes:
      - cache:/data
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 30s

  postgres:
    image: pgvector/pgvector:pg17
    environment:
      POSTGRES_USER: mxpert
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "mxpert"]
      interval: 5s
      retries: 20
    restart: unless-stopped

volumes:
  cache:
  database:
