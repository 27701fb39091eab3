# Pinned tools. Each has a module of its own under tools/, so that the
# product's go.mod stays small, and is built into .tools/ on first use.

TOOLS := $(CURDIR)/.tools

# Crossplane core and the benchmark's peers need a newer Go than the product.
# The go command fetches it like any module.
NEWER_GO := GOTOOLCHAIN=go1.27.3

# Core holds a package's version constraint against this.
CORE_VERSION := -X=github.com/crossplane/crossplane-runtime/v2/pkg/version.version=$(shell awk '$$1 == "github.com/crossplane/crossplane/v2" {print $$2}' tools/crossplane-core/go.mod)

# $(call tool,BINARY,MODULE DIRECTORY,PACKAGE,COLD BUILD TIME,ENVIRONMENT,LINKER FLAGS)
define tool
$(TOOLS)/$(1): tools/$(2)/go.mod
	@echo "Building $(1) once, into .tools/: up to $(4) on two cores." >&2
	@$(5) go -C tools/$(2) build -ldflags='-s -w $(6)' -o $$@ $(3)
	@touch $$@
endef

$(eval $(call tool,kustomize,kustomize,sigs.k8s.io/kustomize/kustomize/v5,1 minute))
$(eval $(call tool,crossplane,crossplane,github.com/crossplane/cli/v2/cmd/crossplane,6 minutes))
$(eval $(call tool,crossplane-core,crossplane-core,github.com/crossplane/crossplane/v2/cmd/crossplane,5 minutes,$(NEWER_GO),$(CORE_VERSION)))
$(eval $(call tool,controller-gen,controller-gen,sigs.k8s.io/controller-tools/cmd/controller-gen,1 minute))
$(eval $(call tool,golangci-lint,golangci-lint,github.com/golangci/golangci-lint/v2/cmd/golangci-lint,3 minutes))
$(eval $(call tool,actionlint,actionlint,github.com/rhysd/actionlint/cmd/actionlint,1 minute))
$(eval $(call tool,cyclonedx-gomod,cyclonedx-gomod,github.com/CycloneDX/cyclonedx-gomod/cmd/cyclonedx-gomod,1 minute))
$(eval $(call tool,function-patch-and-transform,peers,github.com/crossplane-contrib/function-patch-and-transform,3 minutes,$(NEWER_GO)))
$(eval $(call tool,function-go-templating,peers,github.com/crossplane-contrib/function-go-templating,2 minutes,$(NEWER_GO)))
