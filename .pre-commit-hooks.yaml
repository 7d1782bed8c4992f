- id: referee-check
  name: referee check
  description: Hold boards to their expectations, and validate card libraries.
  entry: referee check
  language: python
  types: [toml]
  exclude: '(^|/)((pyproject|ruff|Cargo)\.toml|\.[^/]*)$'
  # One process sees all the files, so that a batch with no expectation cannot fail alone.
  require_serial: true
