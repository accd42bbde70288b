# From the repository's root: docker build -f docker/Dockerfile -t threat-investigation-service .
FROM node:24-slim AS build
WORKDIR /build
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY .swcrc nest-cli.json tsconfig.json ./
COPY src src
COPY web web
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-slim
WORKDIR /app
ENV NODE_ENV=production HOST=0.0.0.0 PORT=8080 TIS_DATA_DIR=/tmp/tis PATH=/app/bin:$PATH
COPY --from=build /build/node_modules node_modules
COPY --from=build /build/dist dist
COPY package.json LICENSE ./
COPY bin/tis.js docker/tis docker/is-ready.js bin/
# The image's `node` user, by number so that Kubernetes can tell that it isn't root.
USER 1000:1000
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=120s CMD ["node", "bin/is-ready.js"]
ENTRYPOINT ["tis"]
CMD ["serve"]
