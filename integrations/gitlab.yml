# Checks the decision log, and shows in a merge request which decisions bear on the files that it changes.
# Include this file, and set the variable ADR_SOURCE to where adr is installed from, such as a git+https:// URL.
adr:
  image: python:3.12
  variables:
    GIT_DEPTH: "0"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # GitLab compares a merge request's report with that of the default branch.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script:
    # With -I, Python imports nothing from the checkout, which a merge request controls.
    - python -I -m pip install --quiet "${ADR_SOURCE:?Set it to where adr is installed from}"
  script:
    - |
      unset ADR_TRUST
      reports=$(mktemp -d)
      failed=0
      against=${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:+origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME}
      adr check --code ${against:+"--against=$against"} --format gitlab >"$reports/check.json" || failed=1
      if [ -n "$against" ]; then
        base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-$against}}
        adr for "--diff=$base" --format gitlab >"$reports/for.json" || failed=1
      fi
      rm -f gl-code-quality-report.json
      python -I - "$reports"/*.json <<'JOIN'
      import json, pathlib, sys
      texts = [pathlib.Path(name).read_text(encoding="utf-8") for name in sys.argv[1:]]
      issues = [issue for text in texts if text for issue in json.loads(text)]
      pathlib.Path("gl-code-quality-report.json").write_text(json.dumps(issues))
      for issue in issues:
          place = issue["location"]
          line = f"{place['path']}:{place['lines']['begin']}: {issue['description']}"
          print("".join(filter(str.isprintable, line)))
      JOIN
      exit "$failed"
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
