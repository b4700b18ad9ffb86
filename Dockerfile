FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir /source \
    && useradd --system --home-dir /data satrap \
    && install -d -o satrap -m 700 /data

USER satrap
WORKDIR /data
VOLUME /data
ENTRYPOINT ["satrap"]
CMD ["run"]
