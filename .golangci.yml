version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - exhaustive
    - misspell
    - nilerr
    - unconvert
    - unparam
    - wastedassign
  settings:
    exhaustive:
      default-signifies-exhaustive: true
  exclusions:
    rules:
      # Closing a file that was only read, or removing a scratch folder, has no failure worth reporting.
      - linters: [errcheck]
        source: defer (file\.Close|os\.RemoveAll)\(
formatters:
  enable:
    - gofmt
