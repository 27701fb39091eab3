.DEFAULT_GOAL := help
include tools/tools.mk

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
ARCH    ?= $(shell go env GOARCH)
EXAMPLE ?= lambda
# A directory of real CRDs, for `validate` and `e2e`.
CRDS    ?=
# The binary of provider-kubernetes, for `e2e`, with its CRDs in $(PROVIDER).crds.
PROVIDER ?=

BUILD      := CGO_ENABLED=0 go build -trimpath -tags kustomize_disable_go_plugin_support -ldflags '-s -w -X main.version=$(VERSION)'
CROSSPLANE := $(TOOLS)/crossplane $(TOOLS)/crossplane-core
PEERS      := $(TOOLS)/function-patch-and-transform $(TOOLS)/function-go-templating
PLATFORMS  := linux_amd64 linux_arm64 darwin_amd64 darwin_arm64

.PHONY: help build test test-fetch render validate e2e bench corpus soak fuzz lint generate check-generated xpkg release

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "%-16s %s\n", $$1, $$2}' Makefile

build: ## Build .tools/function-kustomize.
	@$(BUILD) -o $(TOOLS)/function-kustomize .

test: build $(CROSSPLANE) $(TOOLS)/kustomize $(TOOLS)/function-patch-and-transform ## Run every test but test-fetch and e2e, under the race detector.
	go test -race -count=1 -timeout 30m -tags pinned ./...

test-fetch: build $(TOOLS)/kustomize ## Compare --fetch and --enable-helm with the Kustomize CLI. Needs git and helm.
	go test -count=1 -tags pinned,fetch -run Fetch ./test/differential

render: build $(CROSSPLANE) $(if $(findstring patch-and-transform,$(EXAMPLE)),$(TOOLS)/function-patch-and-transform) ## Render example/$EXAMPLE through `crossplane render`.
	@hack/render.sh $(EXAMPLE)

validate: $(TOOLS)/crossplane ## Check the built-in kinds and the examples' output against the CRDs in $CRDS.
	@test -d "$(CRDS)" || { echo "Set CRDS to a directory of CRDs." >&2; exit 1; }
	CRDS="$(abspath $(CRDS))" go test -count=1 -tags crds -run RealCRDs ./internal/model/kinds
	for expected in example/*/expected.yaml; do \
		$(TOOLS)/crossplane resource validate --crossplane-image= --cache-dir $(TOOLS)/schemas "$(CRDS)" $$expected || exit 1; \
	done

e2e: build xpkg $(CROSSPLANE) $(TOOLS)/function-patch-and-transform ## Install the package into a real control plane. Needs $KUBEBUILDER_ASSETS, git and helm.
	CRDS="$(abspath $(CRDS))" PROVIDER="$(abspath $(PROVIDER))" go test -count=1 -tags e2e -timeout 30m -v ./test/e2e

bench: build $(PEERS) ## Measure speed and memory beside the standard functions.
	go run ./test/bench

corpus: build $(TOOLS)/function-patch-and-transform ## Convert each Composition under $CORPUS, and compare it with patch-and-transform.
	go run ./test/corpus "$(CORPUS)"

soak: build ## Call the function from 100 clients and in bursts, while its workers are killed.
	go run ./test/soak

fuzz: ## Fuzz each of our parsers for 30 seconds.
	go test ./internal/expr -run '^$$' -fuzz FuzzSplit -fuzztime 30s
	go test ./internal/expr -run '^$$' -fuzz FuzzSubstitution -fuzztime 30s
	go test ./internal/data/dollar -run '^$$' -fuzz FuzzEscape -fuzztime 30s
	go test ./internal/data/value -run '^$$' -fuzz FuzzDecode -fuzztime 30s
	go test ./internal/data/fieldpath -run '^$$' -fuzz FuzzParse -fuzztime 30s
	go test ./internal/stage/env -run '^$$' -fuzz FuzzEntry -fuzztime 30s
	go test ./internal/data/document -run '^$$' -fuzz FuzzEncode -fuzztime 30s
	go test ./internal/cli/pack -run '^$$' -fuzz FuzzBlock -fuzztime 30s

lint: $(TOOLS)/golangci-lint $(TOOLS)/actionlint ## Run go vet, golangci-lint and actionlint.
	go vet -tags pinned,fetch,e2e,crds ./...
	$(TOOLS)/golangci-lint run
	$(TOOLS)/actionlint

generate: build $(TOOLS)/controller-gen ## Write the input's CRD and schemas, and repack and convert the examples.
	go generate ./input
	$(TOOLS)/function-kustomize pack example/database/tree/primary --into example/database/composition.yaml
	$(TOOLS)/function-kustomize pack example/flux/tree/web --into example/flux/composition.yaml
	$(TOOLS)/function-kustomize pack example/lambda/tree/overlays/* --into example/lambda/composition.yaml
	$(TOOLS)/function-kustomize pack example/network/tree/vpc --into example/network/composition.yaml
	$(TOOLS)/function-kustomize pack example/workers/tree/shared --into example/workers/composition.yaml
	$(TOOLS)/function-kustomize convert example/convert/old.yaml > example/convert/converted.yaml

check-generated: generate ## Fail if a generated file is stale.
	go mod tidy -diff
	git diff --exit-code -- package schema example/*/composition.yaml example/convert

xpkg: $(TOOLS)/crossplane ## Build dist/function-kustomize-$ARCH.xpkg, without Docker.
	GOOS=linux GOARCH=$(ARCH) $(BUILD) -o dist/linux_$(ARCH)/function-kustomize .
	go run ./hack/runtime dist/linux_$(ARCH)/function-kustomize $(ARCH) dist/linux_$(ARCH)/runtime.tar
	$(TOOLS)/crossplane xpkg build --package-root package --embed-runtime-image-tarball dist/linux_$(ARCH)/runtime.tar \
		--package-file dist/function-kustomize-$(ARCH).xpkg

release: $(TOOLS)/cyclonedx-gomod ## Build both packages, the archives, their SBOMs and checksums into dist/.
	rm -rf dist
	$(MAKE) xpkg ARCH=amd64
	$(MAKE) xpkg ARCH=arm64
	for platform in $(PLATFORMS); do \
		name=dist/function-kustomize_$(VERSION)_$$platform; \
		GOOS=$${platform%_*} GOARCH=$${platform#*_} $(BUILD) -o dist/$$platform/function-kustomize . && \
		tar -czf $$name.tar.gz LICENSE README.md -C dist/$$platform function-kustomize && \
		$(TOOLS)/cyclonedx-gomod bin -json -version $(VERSION) -output $$name.sbom.json dist/$$platform/function-kustomize || exit 1; \
	done
	cd dist && shasum -a 256 *.tar.gz *.sbom.json *.xpkg > checksums.txt
