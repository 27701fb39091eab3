resources:
- subnet.yaml
