version: "2"

run:
  build-tags: [pinned, e2e, crds]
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
      rules:
        # Each worker process carries what the binary links.
        product:
          files: ["!$test", "!**/test/**"]
          deny:
          - {pkg: k8s.io/client-go, desc: it adds 15 MB to each worker}
          - {pkg: sigs.k8s.io/controller-runtime, desc: it links client-go}
          - {pkg: github.com/crossplane/function-sdk-go/response, desc: it links client-go}
          - {pkg: github.com/crossplane/function-sdk-go/request, desc: it links client-go}
          - {pkg: github.com/crossplane/crossplane-runtime/v2/pkg/errors, desc: it links client-go}
          - {pkg: github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath, desc: it links client-go}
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
