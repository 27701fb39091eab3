resources:
- vpc.yaml
- gateway.yaml
