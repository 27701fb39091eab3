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
      # The groups of docs/internals/architecture.md, from the bottom up. Of our own
      # packages, each may import itself and those below it. No stage imports another.
      rules:
        data:
          files: ["**/input/**", "**/internal/data/**"]
          <<: &ours {list-mode: lax, deny: [{pkg: github.com/functionkustomize/function-kustomize/internal, desc: a group imports only those below it}]}
          allow: [&data github.com/functionkustomize/function-kustomize/internal/data]
        model:
          <<: *ours
          files: ["**/internal/model/**"]
          allow: [*data, &model github.com/functionkustomize/function-kustomize/internal/model]
        engine:
          <<: *ours
          files: ["**/internal/engine/**"]
          allow: [*data, *model, &engine github.com/functionkustomize/function-kustomize/internal/engine]
        expr:
          <<: *ours
          files: ["**/internal/expr/**"]
          allow: [*data, *model, &expr github.com/functionkustomize/function-kustomize/internal/expr]
        fetch:
          <<: *ours
          files: ["**/internal/fetch/**"]
          allow: [*data, *model, *engine, *expr, &fetch github.com/functionkustomize/function-kustomize/internal/fetch]
        stage:
          <<: *ours
          files: ["**/internal/stage/**"]
          allow: [*data, *model, *expr, *fetch]
        server:
          files: ["**/internal/server/**"]
          deny: [{pkg: github.com/functionkustomize/function-kustomize/internal/cli, desc: the commands are on top}]
        kustomize:
          files: [$all, "!**/internal/engine/**", "!**/test/**"]
          deny: [{pkg: sigs.k8s.io/kustomize/api, desc: only the engine calls Kustomize}]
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
    # The groups are the product's. A test may look at a package from above.
    - path: _test\.go
      linters: [depguard]
