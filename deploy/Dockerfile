FROM python:3.13-slim

COPY pyproject.toml README.md /source/
COPY companion /source/companion
COPY static /source/static
COPY templates /source/templates
RUN pip install --no-cache-dir /source \
 && useradd --uid 10001 companion \
 && install -d -o companion -m 700 /data

USER 10001
ENV COMPANION_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8042
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
  CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8042/healthz')"]
CMD ["companion", "serve"]
