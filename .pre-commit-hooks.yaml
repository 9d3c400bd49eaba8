- id: adr-check
  name: Check decision records
  description: Refuses a record whose number is taken, or whose heading disagrees with its file name.
  entry: adr hook run --
  language: python
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
  files: (?i)\.(md|markdown|mdx|adoc|asciidoc|rst)$
