version: "2"

run:
  timeout: 10m

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        # purego makes a binary dynamically linked, so it must stay out of
        # programs that do not ask for a GPU.
        purego:
          files: ["!**/internal/device/driver/*.go", "!**/tools/ptx/*.go"]
          deny:
            - pkg: github.com/ebitengine/purego
              desc: only internal/device/driver loads libraries
        driver:
          files: ["!**/gpu/*.go", "!**/internal/device/driver/*.go", "!**/internal/device/devicetest/*.go"]
          deny:
            - pkg: github.com/govde-nlp/govde/internal/device/driver
              desc: take an internal/device.Device, or open one through gpu
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: error-return
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
