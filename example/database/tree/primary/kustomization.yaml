resources:
- network.yaml
- instance.yaml
- connection.yaml
