FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
COPY --from=build /app /app
RUN chmod +x /app/dist/server/cli/main.js \
  && ln -s /app/dist/server/cli/main.js /usr/local/bin/sallyport \
  && install -d -o node -m 700 /data
USER node
WORKDIR /
VOLUME /data
EXPOSE 3000
CMD ["sallyport", "serve", "--host", "0.0.0.0"]
