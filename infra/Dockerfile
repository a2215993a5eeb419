# From the repository's root: docker build --file infra/Dockerfile --tag matryoshka .
# Debian, because Temporal's native module needs glibc.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# That module checks a TLS server against the system's authorities, which the slim image lacks.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/catalog/genes catalog/genes
COPY --from=build /app/catalog/labeller/diseases.tsv.gz catalog/labeller/
USER node
ENTRYPOINT ["node", "/app/dist/cli/main.js"]
CMD ["worker"]
