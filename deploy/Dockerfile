# Build from the repository's root: docker build -f deploy/Dockerfile -t emendo .
FROM python:3.11-slim

# PyPI's build of PyTorch brings several GB of CUDA, which Emendo does not use.
COPY requirements.txt /tmp/
RUN pip install --no-cache-dir --no-deps --index-url https://download.pytorch.org/whl/cpu \
        "$(grep '^torch==' /tmp/requirements.txt)" \
    && pip install --no-cache-dir --requirement /tmp/requirements.txt
COPY . /tmp/emendo
RUN pip install --no-cache-dir --no-deps /tmp/emendo && rm -r /tmp/emendo

# The home holds the models and, without DATABASE_URL, the private database.
RUN useradd --create-home emendo
USER emendo
WORKDIR /home/emendo
VOLUME /home/emendo
EXPOSE 8000
ENTRYPOINT ["emendo"]
CMD ["serve", "--host", "0.0.0.0"]
