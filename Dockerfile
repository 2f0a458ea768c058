FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# Git is the fast way to the documentation.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates git \
  && rm -rf /var/lib/apt/lists/* && install -d -o node -g node /data
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/practices practices
COPY --from=build /app/migrations migrations
ENV MXPERT_HOME=/data MXPERT_STORE=auto MXPERT_VECTORS=auto MXPERT_EMBEDDINGS=auto MXPERT_LOG_FORMAT=json PORT=5050
USER node
EXPOSE 5050
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health`).then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
CMD ["node", "dist/mxpert.cjs", "serve", "--http", "--host", "0.0.0.0"]
