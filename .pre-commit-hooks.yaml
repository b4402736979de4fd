- id: symbounds
  name: symbounds
  description: Check the inequalities in notes.
  entry: symbounds check
  language: python
  files: '(?i)\.(tex|md|markdown|qmd|rmd|ipynb)$'
  require_serial: true
