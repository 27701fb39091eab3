resources:
- instance.yaml
