# From the repository's root: docker build -f docker/Dockerfile -t graphwsd .
FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && useradd --create-home graphwsd \
    && install -d -o graphwsd -g graphwsd /var/lib/graphwsd /texts

ENV GRAPHWSD_HOME=/var/lib/graphwsd/home GRAPHWSD_CACHE=/var/lib/graphwsd/downloads
USER graphwsd
VOLUME /var/lib/graphwsd
WORKDIR /texts
ENTRYPOINT ["graphwsd"]
CMD ["--help"]
