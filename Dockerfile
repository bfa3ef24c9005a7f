FROM node:24-bookworm-slim
# For connected repositories.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates git openssh-client && rm -rf /var/lib/apt/lists/*
RUN mkdir /app /data && chown node:node /app /data
USER node
WORKDIR /app
COPY --chown=node:node . .
# The script installs the dependencies first.
RUN npm run build && rm -rf .next/cache ~/.npm

ENV STORMDESK_DATA=/data/stormdesk STORMDESK_MODELS=/data/models PORT=3000
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "bin/stormdesk.mjs"]
CMD ["serve", "--host", "0.0.0.0"]
