name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache-dependency-path: "**/go.sum"
    - uses: mamba-org/setup-micromamba@v2
      with:
        environment-name: kubernetes
        create-args: --channel conda-forge kubernetes-server=1.34 etcd kubernetes-helm=4.2
    - run: |
        export KUBEBUILDER_ASSETS="$MAMBA_ROOT_PREFIX/envs/kubernetes/bin"
        PATH="$PATH:$KUBEBUILDER_ASSETS" .ci/run

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: docker/setup-buildx-action@v3
    - run: docker buildx build --platform linux/amd64,linux/arm64 .
