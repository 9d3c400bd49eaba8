- id: adr-check
  name: Check decision records
  description: Refuses a staged record whose number is taken, or whose heading disagrees with its file name.
  entry: adr check --staged
  language: python
  pass_filenames: false
  files: (?i)\.(md|markdown|mdx|adoc|asciidoc|rst)$
