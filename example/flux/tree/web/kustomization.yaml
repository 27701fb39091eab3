resources:
- deployment.yaml
configMapGenerator:
- name: ${app}-scripts
  files: [start.sh]
  options:
    annotations:
      # The script's variables are the shell's.
      kustomize.toolkit.fluxcd.io/substitute: disabled
