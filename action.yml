name: keyproof
description: Find the Keychain bugs that a pull request adds to an iOS app.
branding: {icon: lock, color: blue}

inputs:
  paths:
    description: The files and folders to audit, one on each line.
    default: .
  base:
    description: >-
      The revision to compare with. By default it is the base of the pull request or merge group.
      With "none", and on other events, every finding counts.
    default: ""
  strict:
    description: With "true", a warning or an unresolved site fails the job too.
    default: "false"
  sarif-file:
    description: Also write every finding there, old ones included, for code scanning.
    default: ""

runs:
  using: composite
  steps:
    - name: Look for keyproof
      id: find
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action/install" find'
    - if: steps.find.outputs.cache-key != ''
      uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/keyproof
        key: ${{ steps.find.outputs.cache-key }}
    - name: Install keyproof
      if: steps.find.outputs.cache-key != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action/install" build'
    # Saved here, since a cache is otherwise kept only if the audit passes.
    - if: steps.find.outputs.cache-key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/keyproof
        key: ${{ steps.find.outputs.cache-key }}
    - name: Audit
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action/audit"'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        EVENT_HEAD: ${{ github.event.pull_request.head.sha }}
