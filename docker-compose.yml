# A server for a household or school. docs/shared-server.md explains the variables.
services:
  sayward:
    build: .
    restart: unless-stopped
    ports:
      - "${SAYWARD_PUBLISHED_ON:-127.0.0.1}:8473:8473"
    environment:
      # The same as in `ports`, so that the server can refuse to face a network without TLS.
      SAYWARD_PUBLISHED_ON: "${SAYWARD_PUBLISHED_ON:-127.0.0.1}"
      SAYWARD_ADDRESS: "${SAYWARD_ADDRESS:-}"
      SAYWARD_CERTIFICATE: "${SAYWARD_CERTIFICATE:-}"
      SAYWARD_TLS_KEY: "${SAYWARD_TLS_KEY:-}"
    volumes:
      - models:/models
      - data:/data
      - "${SAYWARD_TLS_FOLDER:-./tls}:/tls:ro"
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  models:
  data:
