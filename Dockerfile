FROM python:3.13-slim
WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY app.py bias_variance_lab.py gunicorn.conf.py ./
COPY assets assets
COPY components components
COPY core core
RUN python -m compileall -q . && useradd --create-home lab
USER lab
ENV PORT=8050
EXPOSE 8050
CMD ["gunicorn", "app:server"]
