# Debian and not Alpine, because the native addons are built for glibc.
FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
ARG PEERS=@aws-sdk/client-kms
RUN npm run build && scripts/trim-for-image.sh $PEERS

FROM node:24-bookworm-slim
ENV NODE_ENV=production
COPY --from=build /app/package.json /app/openapi.yaml /app/LICENSE /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/drizzle /app/drizzle
COPY --from=build /app/dist /app/dist
RUN chmod +x /app/dist/cli/main.js \
  && ln -s /app/dist/cli/main.js /usr/local/bin/sluice \
  && install -d -o node -g node /etc/sluice /var/lib/sluice
USER 1000:1000
WORKDIR /etc/sluice
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:8080/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["sluice"]
CMD ["serve"]
