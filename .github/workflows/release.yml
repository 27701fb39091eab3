name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  release:
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write # The release and its files.
      packages: write
      id-token: write # Signing without a key.
    env:
      VERSION: ${{ github.ref_name }}
      PACKAGE: ghcr.io/${{ github.repository }}:${{ github.ref_name }}
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    - uses: sigstore/cosign-installer@v4.0.0
      with:
        cosign-release: v3.0.2
    - uses: docker/login-action@v3
      with:
        registry: ghcr.io
        username: ${{ github.actor }}
        password: ${{ github.token }}
    - run: make release
    - name: Push one package for both architectures
      run: .tools/crossplane xpkg push --package-files dist/function-kustomize-amd64.xpkg,dist/function-kustomize-arm64.xpkg "$PACKAGE"
    - name: Sign
      run: |
        digest=$(go run github.com/google/go-containerregistry/cmd/crane@v0.22.1 digest "$PACKAGE")
        # Crossplane cannot read the bundle that cosign 3 writes by default.
        cosign sign --yes --new-bundle-format=false --use-signing-config=false "$PACKAGE@$digest"
        cosign sign-blob --yes --bundle dist/checksums.txt.sigstore.json dist/checksums.txt
    - name: Publish
      env:
        GH_TOKEN: ${{ github.token }}
      run: gh release create "$VERSION" --verify-tag --generate-notes dist/*.tar.gz dist/*.xpkg dist/*.json dist/checksums.txt
