resources:
- queue.yaml
- function.yaml
- trigger.yaml
