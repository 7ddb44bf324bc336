FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN pip wheel --no-cache-dir --constraint constraints.txt --wheel-dir /wheels .

FROM python:3.11-slim
RUN --mount=from=build,source=/wheels,target=/wheels \
    pip install --no-cache-dir --no-index /wheels/*.whl \
    && useradd --uid 10001 --no-create-home kamon \
    && install --directory --owner kamon /data /backups
USER 10001
WORKDIR /data
ENV KAMON_DATABASE=/data/kamon.sqlite3 PYTHONUNBUFFERED=1
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["kamon", "health"]
ENTRYPOINT ["kamon"]
CMD ["run"]
