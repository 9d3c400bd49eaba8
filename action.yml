name: Decision records
description: Check the decision log, and say on a pull request which decisions bear on the files that it changes.
branding:
  icon: book-open
  color: blue

inputs:
  dir:
    description: The log's folder. By default, adr finds it.
    default: ""
  code:
    description: Whether the check also compares the log with the code.
    default: "true"
  strict:
    description: Whether warnings fail the check too.
    default: "false"
  comment:
    description: Whether to keep one comment on the pull request.
    default: "true"
  token:
    description: The token that writes the comment. Only that step is given it.
    default: ${{ github.token }}
  comment-author:
    description: The login that the token has. A comment by anybody else is never changed.
    default: github-actions[bot]

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false

    # With -I, Python imports nothing from the checkout, which a pull request controls.
    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/adr"
        python=$RUNNER_TEMP/adr/bin/python
        [ -x "$python" ] || python=$RUNNER_TEMP/adr/Scripts/python.exe
        "$python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"
        echo "python=$python" >>"$GITHUB_OUTPUT"

    - id: report
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        INPUT_DIR: ${{ inputs.dir }}
        INPUT_CODE: ${{ inputs.code }}
        INPUT_STRICT: ${{ inputs.strict }}
      run: '"$PYTHON" -I "$GITHUB_ACTION_PATH/integrations/github/report.py"'

    # The comment is kept up to date also when the check has failed.
    - if: ${{ !cancelled() && inputs.comment == 'true' && steps.report.outputs.comment != '' }}
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_AUTHOR: ${{ inputs.comment-author }}
        COMMENT_FILE: ${{ steps.report.outputs.comment }}
        HAS_DECISIONS: ${{ steps.report.outputs.has-decisions }}
      run: '"$PYTHON" -I "$GITHUB_ACTION_PATH/integrations/github/comment.py"'
