# KenLM has no wheels, so a first stage with a compiler installs everything.
FROM python:3.11-bookworm AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY extension extension
COPY grammars grammars
COPY lm_builder lm_builder
COPY server server
RUN python -m venv /opt/sayward \
    && /opt/sayward/bin/pip install --no-cache-dir ".[kenlm,vosk]"

FROM python:3.11-slim-bookworm
# KenLM links to the compression libraries that it found when it was built, and some builds of Vosk to libatomic.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libatomic1 libbz2-1.0 liblzma5 zlib1g \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home --home-dir /tmp sayward \
    && install -d -o sayward -g sayward -m 700 /models /data
COPY --from=build /opt/sayward /opt/sayward
ENV PATH=/opt/sayward/bin:$PATH \
    SAYWARD_HOST=0.0.0.0 \
    SAYWARD_SHARED_HOME=/data \
    SAYWARD_CACHE=/models/converted \
    HF_HOME=/models/downloads \
    HF_HUB_DISABLE_TELEMETRY=1
USER 10001
WORKDIR /tmp
VOLUME ["/models", "/data"]
EXPOSE 8473
# The first start downloads the models. The certificate names the public address, so it is not checked from inside.
HEALTHCHECK --interval=30s --timeout=10s --start-period=15m \
    CMD python -c "import sys, httpx2; httpx2.get(sys.argv[1], verify=False, trust_env=False).raise_for_status()" \
    "http${SAYWARD_CERTIFICATE:+s}://127.0.0.1:8473/health"
# A container's first process ignores SIGTERM, unless it handles it.
STOPSIGNAL SIGINT
CMD ["sayward", "share"]
