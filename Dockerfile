FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY rules rules
COPY bots bots
COPY protocol protocol
COPY client client
COPY server server
COPY cli cli
RUN python -m venv /opt/belote && /opt/belote/bin/pip install --no-cache-dir .

FROM python:3.13-slim
RUN useradd --uid 10001 --user-group --no-create-home belote \
    && install -d -o belote -g belote /data /var/cache/belote
COPY --from=build /opt/belote /opt/belote
# Many hosts choose the port, and name it in PORT.
ENV PATH=/opt/belote/bin:$PATH \
    BELOTE_HOST=0.0.0.0 \
    BELOTE_PORT_FROM=PORT \
    XDG_DATA_HOME=/data \
    NUMBA_CACHE_DIR=/var/cache/belote
USER 10001:10001
# Compile the expert now. The cache stays writable: another kind of processor compiles again.
RUN python -c "from belote_hub.server.thinking import jobs; jobs.warm_up()"
EXPOSE 8765
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-m", "belote_hub.cli.hosting.health_check"]
CMD ["belote", "serve"]
