version: "2"

run:
  build-tags: [pinned, fetch, e2e, crds]
  timeout: 15m

formatters:
  enable: [gofumpt, gci]
  settings:
    gci:
      sections: [standard, default, localmodule]

linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - depguard
  - errchkjson
  - errname
  - errorlint
  - gocognit
  - gocritic
  - godot
  - gosec
  - intrange
  - misspell
  - modernize
  - nilerr
  - nilnil
  - noctx
  - nolintlint
  - predeclared
  - protogetter
  - revive
  - thelper
  - unconvert
  - unparam
  - usetesting
  settings:
    depguard:
      # The rows of docs/architecture.md, from the bottom up. A row may import
      # only the packages that it lists, all of which are below it.
      rules:
        leaves:
          # Also any package that no row lists yet.
          files:
          - "**/input/**"
          - "**/internal/**"
          - "!**/internal/{cache,fieldpath,document,expr,kinds,build,resource,engine,cluster,include,overlay,source,shape,worker,stage,live,crd,pipeline,review,diff,server,pack,cli}/**"
          list-mode: lax
          deny: &others
          - {pkg: github.com/functionkustomize/function-kustomize/internal, desc: a package imports only from the rows below its own}
          - {pkg: sigs.k8s.io/kustomize/api, desc: only the engine calls Kustomize}
        values:
          files: ["**/internal/{cache,fieldpath,document}/**"]
          list-mode: lax
          deny: *others
          allow:
          - &admission github.com/functionkustomize/function-kustomize/internal/admission
          - &value github.com/functionkustomize/function-kustomize/internal/value
        languages:
          files: ["**/internal/{expr,kinds}/**"]
          list-mode: lax
          deny: *others
          allow:
          - *value
          - &cache github.com/functionkustomize/function-kustomize/internal/cache
          - &dollar github.com/functionkustomize/function-kustomize/internal/dollar
          - &fieldpath github.com/functionkustomize/function-kustomize/internal/fieldpath
          - &document github.com/functionkustomize/function-kustomize/internal/document
        build:
          files: ["**/internal/build/**"]
          list-mode: lax
          deny: *others
          allow: [*value, *fieldpath, &kinds github.com/functionkustomize/function-kustomize/internal/kinds]
        resource:
          files: ["**/internal/resource/**"]
          list-mode: lax
          deny: *others
          allow: [*value, *fieldpath, *kinds, &build github.com/functionkustomize/function-kustomize/internal/build]
        engine:
          files: ["**/internal/engine/**"]
          list-mode: lax
          deny: [{pkg: github.com/functionkustomize/function-kustomize/internal, desc: the engine knows nothing of XRs or expressions}]
          allow:
          - *value
          - *cache
          - *dollar
          - *fieldpath
          - *document
          - *build
          - *kinds
          - github.com/functionkustomize/function-kustomize/internal/engine/
        services:
          files: ["**/internal/{cluster,include,overlay,source,shape,worker}/**"]
          list-mode: lax
          deny: *others
          allow:
          - *admission
          - *value
          - *cache
          - *dollar
          - *fieldpath
          - *document
          - *build
          - &expr github.com/functionkustomize/function-kustomize/internal/expr
          - &engine github.com/functionkustomize/function-kustomize/internal/engine$
        stages:
          files: ["**/internal/stage/**"]
          list-mode: lax
          deny: *others
          allow:
          - *value
          - *dollar
          - *fieldpath
          - *expr
          - *kinds
          - *build
          - &resource github.com/functionkustomize/function-kustomize/internal/resource
          - github.com/functionkustomize/function-kustomize/internal/overlay
          - github.com/functionkustomize/function-kustomize/internal/include
          - &cluster github.com/functionkustomize/function-kustomize/internal/cluster
        live:
          files: ["**/internal/{live,crd}/**"]
          list-mode: lax
          deny: *others
          allow: [*value, *fieldpath, *document, *expr, *kinds, *resource, *cluster, &live github.com/functionkustomize/function-kustomize/internal/live]
        callers:
          files: ["**/internal/{pipeline,server,pack}/**"]
          list-mode: lax
          deny: *others
          allow:
          - *admission
          - *value
          - *fieldpath
          - *document
          - *expr
          - *resource
          - *engine
          - *cluster
          - *kinds
          - *live
          - &crd github.com/functionkustomize/function-kustomize/internal/crd
          - &source github.com/functionkustomize/function-kustomize/internal/source
          - github.com/functionkustomize/function-kustomize/internal/stage/respond
        reviewers:
          files: ["**/internal/{review,diff}/**"]
          list-mode: lax
          deny: *others
          allow:
          - *value
          - *fieldpath
          - *document
          - *expr
          - *kinds
          - *resource
          - *cluster
          - *live
          - *crd
          - &pipeline github.com/functionkustomize/function-kustomize/internal/pipeline
          - &review github.com/functionkustomize/function-kustomize/internal/review
        cli:
          files: ["**/internal/cli/**"]
          list-mode: lax
          deny: *others
          allow:
          - *admission
          - *value
          - *engine
          - *source
          - github.com/functionkustomize/function-kustomize/internal/worker
          - *live
          - *crd
          - *pipeline
          - *review
          - github.com/functionkustomize/function-kustomize/internal/diff
          - github.com/functionkustomize/function-kustomize/internal/server
          - github.com/functionkustomize/function-kustomize/internal/pack
    gocognit:
      min-complexity: 30
    gosec:
      # The commands read the files that their user names.
      excludes: [G304, G703]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    rules:
    # Tests start the programs that they test, and seed their randomness.
    - path: _test\.go|^test/
      linters: [gosec]
    # The rows are the product's. A test may look at a package from above.
    - path: _test\.go
      linters: [depguard]
